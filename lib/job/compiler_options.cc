#include "lib/job/compiler_options.h"

#include "lib/options/option_table.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/prefix_map.h"

namespace gpucc {
namespace {

// A probe is repeated for each new set of options, so the common ones that cannot matter to it are
// left out. Some of these differ for every source.
bool CannotMatterToProbe(StringRef option) {
  return (option.starts_with("-W") && !StartsWithAny(option, {"-Wp,", "-Wa,"})) ||
         StartsWithAny(option, {"-O", "-frandom-seed=", "-fdiagnostics-"}) ||
         option.split('=').first.ends_with("-prefix-map");
}

bool IsRelative(StringRef path) { return !path.starts_with("/"); }

// gcc replaces the path of a system header by the absolute one, if that is shorter.
bool MayResolveRelativeHeaders(const CompilerOptions& options) {
  if (llvm::is_contained(options.others, "-fno-canonical-system-headers")) return false;
  for (StringRef option : options.preprocessor) {
    if ((option.consume_front("-isystem") || option.consume_front("-idirafter")) &&
        IsRelative(option))
      return true;
  }
  for (const char* variable : {"C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    if (llvm::any_of(Split(GetEnv(variable), ":"), IsRelative)) return true;
  }
  for (const auto& [i, option] : llvm::enumerate(options.for_probe)) {
    if (!StartsWithAny(option, {"-i", "--sysroot", "--include-", "-B"})) continue;
    const StringRef next =
        i + 1 < options.for_probe.size() ? options.for_probe[i + 1] : StringRef();
    if (!StringRef(option).contains("=/") && !option.starts_with("-B/") && IsRelative(next))
      return true;
  }
  return false;
}

}  // namespace

CompilerOptions SortOptions(const Invocation& line) {
  CompilerOptions options;
  for (const Argument& argument : line.arguments) {
    using enum Argument::Kind;
    const Argument::Kind kind = argument.kind;
    if (!llvm::is_contained(
            {kGeneral, kMacro, kForcedInclude, kIncludePath, kPreprocessOutput, kMode}, kind))
      continue;
    const OptionMatch match = kind == kGeneral || kind == kMode
                                  ? OptionMatch{}
                                  : MatchOption(argument.words).value_or(OptionMatch{});
    // A folder that starts with = or $SYSROOT lies below the sysroot, which only a probe can tell.
    const bool is_folder = kind == kIncludePath && !match.value.empty() &&
                           !StartsWithAny(match.value, {"=", "$", "-"});
    if (is_folder || (IsOneOf(match.spelling, {"-D", "-U"}) && !match.value.empty())) {
      options.preprocessor.push_back(match.spelling + match.value);
      if (is_folder) options.include_folders.push_back(match.value);
      continue;
    }
    Append(options.others, argument.words);
    if (kind == kForcedInclude) {
      options.forced_includes.push_back(match.value);
    } else if (kind != kMode && !CannotMatterToProbe(argument.words[0])) {
      Append(options.for_probe, argument.words);
    }
  }
  return options;
}

std::vector<Property> PropertiesOf(const CompilerOptions& options, const HostTraits& traits) {
  std::vector<Property> properties;
  for (const std::string& word : options.others) properties.push_back({kOptionLabel, word});
  for (const std::string& word : options.preprocessor)
    properties.push_back({traits.records_macros ? kOptionLabel : kPreprocessorOptionLabel, word});
  return properties;
}

std::vector<Property> PlaceProperties(const CompilerOptions& options, const HostTraits& traits,
                                      const std::string& output) {
  std::vector<Property> properties;
  if (traits.native) properties.push_back({"processor", CpuIdentity()});
  if (traits.debug || traits.lto)
    properties.push_back({kMappedFolderLabel, MapPath(WorkingDirectory(), options.others)});
  if (traits.names_working_folder || MayResolveRelativeHeaders(options))
    properties.push_back({"working folder", WorkingDirectory()});
  if (traits.needs_real_output)
    properties.push_back({"output path", RealPath(".") + "\n" + output});
  return properties;
}

std::string CpuIdentity() {
  const std::string text = ReadFile("/proc/cpuinfo").value_or("");
  Words lines = Split(StringRef(text).split("\n\n").first, "\n");
  std::erase_if(lines, [](StringRef line) {
    return !StartsWithAny(line,
                          {"vendor", "cpu family", "model", "cache", "flags", "Features", "CPU"});
  });
  return HashWords(lines);
}

}  // namespace gpucc
