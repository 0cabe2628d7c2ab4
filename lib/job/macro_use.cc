#include "lib/job/macro_use.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {

bool PoisonMacros(Command& pass, const Words& names, CompilerFamily family,
                  const std::string& scratch) {
  const std::string poison = JoinPath(scratch, "poison.h");
  // The user's own -imacros would be read first.
  if (llvm::any_of(pass.argv, [](StringRef word) { return word.contains("-imacros"); }) ||
      !WriteFile(poison, Concat("#pragma GCC poison ", llvm::join(names, " "), "\n")).ok())
    return false;
  for (const std::string& name : names) pass.argv.push_back("-U" + name);
  Append(pass.argv, {"-w", "-P", "-imacros", poison});
  // This saves a fifth of the time. It may change __LINE__, which only a name with a digit can
  // hold.
  if (family == CompilerFamily::kGcc && llvm::none_of(llvm::join(names, ""), llvm::isDigit))
    pass.argv.emplace_back("-ftrack-macro-expansion=0");
  return true;
}

}  // namespace gpucc
