#include "lib/job/host_traits.h"

#include "lib/support/files.h"
#include "lib/support/option_paths.h"

namespace gpucc {
namespace {

// The suffix of the file that `option` makes the compiler write beside the object, or empty.
StringRef SideFileSuffix(StringRef option) {
  if (StartsWithAny(option, {"--coverage", "-coverage", "-ftest-coverage"})) return ".gcno";
  if (option.starts_with("-gsplit-dwarf")) return ".dwo";
  return option.starts_with("-fstack-usage") ? ".su" : "";
}

// These use files that gpucc cannot list, and that may be named after the output.
bool UsesUnknownFilesNamedAfterOutput(StringRef option) {
  const bool reads_profile = StartsWithAny(
      option, {"-fprofile-use", "-fprofile-note", "-fbranch-probabilities", "-fauto-profile"});
  const bool dumps = StartsWithAny(option, {"-save-temps", "--save-temps", "-save-stats", "-dump",
                                            "-da", "-fdump-", "-fcallgraph-info", "-ftime-trace",
                                            "-fsave-optimization-record", "-foptimization-record"});
  const bool saves_diagnostics =
      StartsWithAny(option, {"-fdiagnostics-format=json-file", "-fdiagnostics-format=sarif-file",
                             "-fdiagnostics-add-output", "-fdiagnostics-set-output"});
  const bool records_line =
      StartsWithAny(option, {"-grecord-command-line", "-frecord-command-line"});
  const bool may_do_anything =
      StartsWithAny(option, {"-fplugin", "-specs", "--specs", "--config", "-Xclang", "-wrapper"});
  return reads_profile || dumps || saves_diagnostics || records_line || may_do_anything;
}

// These use such files too, or print reports, but the output's name plays no part.
bool UsesOtherUnknownFiles(StringRef option) {
  const bool reads =
      StartsWithAny(option, {"-fprofile-instr-use", "-fpass-plugin", "-fmodule", "-fpch-preprocess",
                             "-include-pch", "-ivfsoverlay", "-vfsoverlay", "--vfsoverlay",
                             "-mllvm", "-fprebuilt-", "-fimplicit-module", "-fcxx-modules",
                             "-fpreprocessed", "-working-directory", "-F", "-iframework"});
  const bool writes = StartsWithAny(option, {"-fopt-info",
                                             "-ftime-report",
                                             "-fmem-report",
                                             "-fproc-stat-report",
                                             "-aux-info",
                                             "-MJ",
                                             "-serialize-diagnostics",
                                             "--serialize-diagnostics",
                                             "-gen-cdb-fragment-path",
                                             "-fdeps-",
                                             "-fthin-link-bitcode",
                                             "-dependency-",
                                             "-module-dependency-dir",
                                             "-time",
                                             "-fcompare-debug",
                                             "--analyze",
                                             "--precompile",
                                             "-fsplit-dwarf-file",
                                             "-object-file-name",
                                             "-index-store-path"});
  return reads || writes;
}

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
  if (UsesUnknownFilesNamedAfterOutput(option) || UsesOtherUnknownFiles(option)) return true;
  if (IsOneOf(previous, {"-Xassembler", "--for-assembler"})) return !IsPlainAssemblerOption(option);
  if (option.consume_front("-Wa,") || option.consume_front("--for-assembler="))
    return !llvm::all_of(Split(option, ","), IsPlainAssemblerOption);
  if (previous == "-Xpreprocessor" && option.starts_with("-M")) return true;
  if (option.starts_with("-Wp,") && ContainsAny(option, {",-M", ",-H", ",-v"})) return true;
  if (option.starts_with("-frandom-seed=") || option.split('=').first.ends_with("-prefix-map"))
    return false;
  if (IsOneOf(option, {"-v", "--verbose", "-H", "--trace-includes", "-Q"}) ||
      option.starts_with("@") || option.contains(",@"))
    return true;
  if (option.starts_with("-D") ||
      IsOneOf(previous, {"-D", "-include", "-imacros", "--include", "--imacros"}) ||
      StartsWithAny(option, {"--include=", "--imacros="}))
    return false;
  if (option.starts_with("-Wp,")) return option.contains('=') && NamesFile(option);
  return (option.starts_with("-") || previous.starts_with("-")) && NamesFile(option);
}

}  // namespace

Status HostTraits::CheckCacheable() const {
  if (uncacheable.empty()) return OkStatus();
  if (!uncacheable.starts_with('-')) return Error("an option names a file", {uncacheable});
  const StringRef name =
      StringRef(uncacheable).take_until([](char c) { return c == '=' || c == '/'; });
  return Error(Concat("gpucc cannot follow ", name), {name == uncacheable ? "" : uncacheable});
}

HostTraits TraitsOf(ArrayRef<std::string> options, Probing probing) {
  HostTraits traits;
  StringRef previous;
  for (const StringRef option : options) {
    if (option == "-flto" || StartsWithAny(option, {"-flto=", "-fembed-bitcode", "-emit-llvm"})) {
      traits.lto = true;
    }
    if (option == "-fno-lto") traits.lto = false;
    traits.debug |=
        StartsWithAny(option, {"-g", "--debug", "-fcoverage-mapping"}) && option != "-g0";
    traits.names_working_folder |=
        StartsWithAny(option, {"-fdiagnostics-absolute-paths", "-fdiagnostics-format=sarif",
                               "-fcanon-prefix-map", "-fcoverage-mapping", "-fprofile-abs-path"});
    traits.records_macros |=
        (option.starts_with("-g") && option.ends_with("3") && !option.starts_with("-gdwarf")) ||
        StartsWithAny(option, {"-fdebug-macro", "-fverbose-asm"}) ||
        option.ends_with("record-gcc-switches");
    traits.instrumented |= StartsWithAny(option, {"-fsanitize", "-fprofile", "-finstrument",
                                                  "-fcontracts", "-fopenacc", "-fgnu-tm"});
    traits.native |= option.starts_with("-m") && option.ends_with("=native");

    const StringRef suffix = SideFileSuffix(option);
    if (!suffix.empty()) traits.side_suffixes.emplace_back(suffix);
    // An instrumented object holds the path of its .gcda file, which is made from the output's.
    traits.needs_real_output |=
        !suffix.empty() || UsesUnknownFilesNamedAfterOutput(option) ||
        StartsWithAny(option, {"-fprofile-arcs", "-fprofile-generate", "-frecord-gcc-switches",
                               "-grecord-gcc-switches"});
    const bool unknown_files =
        UsesUnknownFiles(option, std::exchange(previous, option)) ||
        (option.starts_with("-B") && probing == Probing::kIgnoresProgramFolders);
    if (unknown_files && traits.uncacheable.empty()) traits.uncacheable = option.str();
  }
  return traits;
}

bool NamesFile(StringRef option) {
  return IsRegularFile(option.str()) || llvm::any_of(PathsInOption(option), IsRegularFile);
}

}  // namespace gpucc
