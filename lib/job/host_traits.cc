#include "lib/job/host_traits.h"

#include "lib/support/files.h"
#include "lib/support/option_paths.h"

namespace gpucc {
namespace {

struct FileEffect {
  const char* prefix;
  bool needs_real_output;
  const char* side_suffix;  // Null: the files are unknown. Empty: there is none.
};

constexpr FileEffect kFileEffects[] = {
    {"--coverage", true, ".gcno"},
    {"-coverage", true, ".gcno"},
    {"-ftest-coverage", true, ".gcno"},
    {"-gsplit-dwarf", true, ".dwo"},
    {"-fstack-usage", true, ".su"},
    {"-fprofile-arcs", true, ""},
    {"-fprofile-generate", true, ""},
    {"-fprofile-use", true, nullptr},
    {"-fprofile-note", true, nullptr},
    {"-fbranch-probabilities", true, nullptr},
    {"-fauto-profile", true, nullptr},
    {"-save-temps", true, nullptr},
    {"--save-temps", true, nullptr},
    {"-save-stats", true, nullptr},
    {"-dump", true, nullptr},
    {"-da", true, nullptr},
    {"-fdump-", true, nullptr},
    {"-fcallgraph-info", true, nullptr},
    {"-ftime-trace", true, nullptr},
    {"-fsave-optimization-record", true, nullptr},
    {"-foptimization-record", true, nullptr},
    {"-fdiagnostics-format=json-file", true, nullptr},
    {"-fdiagnostics-format=sarif-file", true, nullptr},
    {"-fdiagnostics-add-output", true, nullptr},
    {"-fdiagnostics-set-output", true, nullptr},
    {"-grecord-command-line", true, nullptr},
    {"-frecord-command-line", true, nullptr},
    {"-fplugin", true, nullptr},
    {"-specs", true, nullptr},  // A spec file or a configuration can add any option.
    {"--specs", true, nullptr},
    {"--config", true, nullptr},
    {"-Xclang", true, nullptr},
    {"-wrapper", true, nullptr},
    {"-fopt-info", false, nullptr},
    {"-ftime-report", false, nullptr},
    {"-fmem-report", false, nullptr},
    {"-fproc-stat-report", false, nullptr},
    {"-fprofile-instr-use", false, nullptr},
    {"-fpass-plugin", false, nullptr},
    {"-fmodule", false, nullptr},
    {"-fpch-preprocess", false, nullptr},
    {"-include-pch", false, nullptr},
    {"-ivfsoverlay", false, nullptr},
    {"-aux-info", false, nullptr},
    {"-MJ", false, nullptr},
    {"-serialize-diagnostics", false, nullptr},
    {"--serialize-diagnostics", false, nullptr},
    {"-mllvm", false, nullptr},
    {"-gen-cdb-fragment-path", false, nullptr},
    {"-fdeps-", false, nullptr},
    {"-fthin-link-bitcode", false, nullptr},
    {"-B", false, nullptr},
};

// The assembler takes abbreviations and has many options that list, read or write files, so only
// those that are known to do none of it are let through.
bool IsPlainAssemblerOption(StringRef option) {
  return StartsWithAny(
             option, {"-m", "-O", "--noexecstack", "--execstack", "--compress-debug-",
                      "--nocompress-debug-", "--gdwarf", "-gdwarf", "--gsframe", "--fatal-warnings",
                      "--no-warn", "--warn", "--size-check=", "--generate-missing-build-notes=",
                      "--debug-prefix-map=", "--defsym=", "--crel", "--allow-experimental-crel"}) ||
         IsOneOf(option, {"-W", "--64", "-g", "-L", "--keep-locals"});
}

// `previous` is the word before `option`, whose value it may be.
bool UsesUnknownFiles(StringRef option, StringRef previous) {
  if (IsOneOf(previous, {"-Xassembler", "--for-assembler"})) return !IsPlainAssemblerOption(option);
  if (option.consume_front("-Wa,") || option.consume_front("--for-assembler="))
    return !llvm::all_of(Split(option, ","), IsPlainAssemblerOption);
  if (IsOneOf(option, {"-v", "-H"}) || option.starts_with("@") || option.contains(",@"))
    return true;
  if (option.starts_with("-D") || IsOneOf(previous, {"-D", "-include", "-imacros"})) return false;
  if (option.starts_with("-Wp,")) return option.contains('=') && NamesFile(option);
  return (option.starts_with("-") || previous.starts_with("-")) && NamesFile(option);
}

}  // namespace

HostTraits TraitsOf(ArrayRef<std::string> options) {
  HostTraits traits;
  StringRef previous;
  for (const StringRef option : options) {
    if (option == "-flto" || StartsWithAny(option, {"-flto=", "-fembed-bitcode", "-emit-llvm"})) {
      traits.lto = true;
    }
    if (option == "-fno-lto") traits.lto = false;
    traits.debug |=
        StartsWithAny(option, {"-g", "--debug", "-fcoverage-mapping"}) && option != "-g0";
    traits.native |= option.starts_with("-m") && option.ends_with("=native");

    bool unknown_files = UsesUnknownFiles(option, std::exchange(previous, option));
    for (const FileEffect& effect : kFileEffects) {
      if (!option.starts_with(effect.prefix)) continue;
      traits.needs_real_output |= effect.needs_real_output;
      if (effect.side_suffix == nullptr) {
        unknown_files = true;
      } else if (*effect.side_suffix != '\0') {
        traits.side_suffixes.emplace_back(effect.side_suffix);
      }
    }
    if (unknown_files && traits.uncacheable.empty()) traits.uncacheable = option.str();
  }
  return traits;
}

bool NamesFile(StringRef option) {
  return IsRegularFile(option.str()) || llvm::any_of(PathsInOption(option), IsRegularFile);
}

}  // namespace gpucc
