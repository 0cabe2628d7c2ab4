#include "lib/job/macro_use.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {

std::optional<Command> WithPoisonedMacros(Command pass, const Words& names,
                                          const std::string& scratch) {
  const std::string poison = JoinPath(scratch, "poison.h");
  // The user's own -imacros would be read first.
  if (llvm::any_of(pass.argv, [](StringRef word) { return word.contains("-imacros"); }) ||
      !WriteFile(poison, Concat("#pragma GCC poison ", llvm::join(names, " "), "\n")).ok())
    return std::nullopt;
  for (const std::string& name : names) pass.argv.push_back("-U" + name);
  Append(pass.argv, {"-w", "-P", "-imacros", poison});
  return pass;
}

}  // namespace gpucc
