#include "lib/options/base_dir.h"

#include "lib/options/option_table.h"
#include "lib/support/paths.h"

namespace gpucc {

std::string RelativeToBase(StringRef path, StringRef base_dir) {
  // ".." follows the real folders, so the way up is counted in those.
  const std::optional<std::string> here = PathBelow(RealPath("."), base_dir);
  const std::optional<std::string> there = PathBelow(path, base_dir);
  if (!here || !there) return path.str();

  const Words from = Split(*here, "/");
  const Words to = Split(*there, "/");
  const auto [up, down] = std::ranges::mismatch(from, to);
  Words parts(from.end() - up, "..");
  parts.insert(parts.end(), down, to.end());
  if (parts.empty()) return ".";
  const std::string relative = llvm::join(parts, "/");
  return StartsWithAny(relative, {"-", "@", "="}) ? "./" + relative : relative;
}

void AddBasePrefixMap(Invocation& invocation, StringRef base_dir) {
  Words spellings = {base_dir.str()};
  if (std::string real = RealPath(base_dir); real != base_dir) spellings.push_back(real);
  for (const std::string& base : spellings) {
    invocation.arguments.insert(invocation.arguments.begin(),
                                {Argument::kGeneral, {Concat("-ffile-prefix-map=", base, "=.")}});
  }
}

void MakePathsRelative(Invocation& invocation, StringRef base_dir) {
  for (Argument& argument : invocation.arguments) {
    if (argument.kind == Argument::kGpuSource) {
      argument.words[0] = RelativeToBase(argument.words[0], base_dir);
    } else if (argument.kind == Argument::kIncludePath ||
               argument.kind == Argument::kForcedInclude) {
      const OptionMatch match = MatchOption(argument.words).value_or(OptionMatch{});
      if (match.spec != nullptr) {
        argument.words = {match.spelling, RelativeToBase(match.value, base_dir)};
      }
    }
  }
}

}  // namespace gpucc
