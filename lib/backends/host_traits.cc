#include "lib/backends/host_traits.h"

#include "lib/support/files.h"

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
    {"-Xassembler", false, nullptr},
    {"-Wa,-a", false, nullptr},
    {"-Wa,--MD", false, nullptr},
    {"-B", false, nullptr},
};

}  // namespace

HostTraits TraitsOf(ArrayRef<std::string> options) {
  HostTraits traits;
  for (const StringRef option : options) {
    if (option == "-flto" || StartsWithAny(option, {"-flto=", "-fembed-bitcode", "-emit-llvm"})) {
      traits.lto = true;
    }
    if (option == "-fno-lto") traits.lto = false;
    traits.debug |=
        StartsWithAny(option, {"-g", "--debug", "-fcoverage-mapping"}) && option != "-g0";
    traits.native |= option.starts_with("-m") && option.ends_with("=native");

    bool unknown_files = IsOneOf(option, {"-v", "-H"}) || option.starts_with("@") ||
                         option.contains(",@") || (option.contains('=') && NamesFile(option));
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
  if (option.starts_with("-frandom-seed=")) return false;  // Often the output's name.
  return IsRegularFile((option.contains('=') ? option.split('=').second : option).str());
}

}  // namespace gpucc
