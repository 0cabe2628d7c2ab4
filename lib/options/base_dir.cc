#include "lib/options/base_dir.h"

#include "lib/options/nvcc_options.h"
#include "lib/options/option_table.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

// Applies RelativeToBase to the include options of an nvcc line. A value with commas, quotes or
// backslashes is left alone, since only nvcc knows how it splits into paths.
void MakeNvccPathsRelative(Words& words, StringRef base_dir) {
  Words result;
  for (const auto& [use, name, value, written, reason] : ReadNvccArguments(words)) {
    if (IsOneOf(name, {"-I", "-isystem", "-include"}) && !ContainsAny(value, {",", "\"", "\\"})) {
      Append(result, {name, RelativeToBase(value, base_dir)});
    } else if (use == NvccUse::kHostList && IsPlainWord(value) && value.starts_with("-I/")) {
      Append(result, {name, "-I" + RelativeToBase(value.substr(2), base_dir)});
    } else {
      Append(result, written);
    }
  }
  words = std::move(result);
}

}  // namespace

std::string RelativeToBase(StringRef path, StringRef base_dir) {
  // The kernel resolves ".." in the real directory tree, so the working folder's symbolic links are
  // resolved before the levels are counted.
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

Words BasePrefixMaps(StringRef base_dir) {
  if (base_dir.empty()) return {};
  Words options = {Concat("-ffile-prefix-map=", base_dir, "=.")};
  if (const std::string real = RealPath(base_dir); real != base_dir)
    options.insert(options.begin(), Concat("-ffile-prefix-map=", real, "=."));
  return options;
}

void AddBasePrefixMap(Invocation& invocation, StringRef base_dir) {
  const Words options = BasePrefixMaps(base_dir);
  for (const std::string& option : llvm::reverse(options)) {
    if (!invocation.HasFlag(option))
      invocation.arguments.insert(invocation.arguments.begin(), {Argument::kGeneral, {option}});
  }
}

void MakePathsRelative(Invocation& invocation, StringRef base_dir, Argument::Kind sources) {
  if (invocation.nvcc_line) MakeNvccPathsRelative(invocation.nvcc_line->words, base_dir);
  for (Argument& argument : invocation.arguments) {
    if (argument.kind == sources) {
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
