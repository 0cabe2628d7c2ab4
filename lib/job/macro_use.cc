#include "lib/job/macro_use.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {

bool NeverMeets(const std::vector<Command>& passes, const Words& names,
                const std::string& scratch) {
  const std::string poison = JoinPath(scratch, "poison.h");
  if (passes.empty() || names.empty() ||
      !WriteFile(poison, Concat("#pragma GCC poison ", llvm::join(names, " "), "\n")).ok())
    return false;
  return llvm::all_of(passes, [&](Command pass) {
    // The user's own -imacros would be read before the poison.
    if (llvm::any_of(pass.argv, [](StringRef word) { return word.contains("-imacros"); }))
      return false;
    for (const std::string& name : names) pass.argv.push_back("-U" + name);
    Append(pass.argv, {"-w", "-imacros", poison});
    const StatusOr<ProcessResult> result = RunProcess(pass);
    return result.ok() && result->ok();
  });
}

}  // namespace gpucc
