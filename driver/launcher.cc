#include "driver/launcher.h"

#include "driver/gcc_driver.h"
#include "driver/host_line.h"
#include "lib/options/languages.h"
#include "lib/options/parser.h"
#include "lib/options/response_files.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// The setting that makes gpucc's planner for clang compile the line's GPU source with `compiler`.
// Empty if the line is left to the compiler. So it is without a target, where gpucc's default would
// replace the compiler's own.
std::string SettingForGpuCompile(const HostCompiler& compiler, const Words& words) {
  const bool is_hipcc = FileName(compiler.words[0]) == "hipcc";
  if (compiler.words.size() > 1 || IsRunByGpucc() || !(is_hipcc || IsNamedClang(compiler)))
    return "";
  const StatusOr<Invocation> line = ParseArguments(ExpandResponseFiles(words).value_or(words));
  if (!line.ok() || line->mode != Mode::kObject || line->Has(Argument::kHostSource) ||
      line->asks_information || line->print_plan || line->cuda.side != Side::kBoth ||
      line->HasFlag("-v") || !line->cuda.without_effect.empty() ||
      llvm::none_of(line->cuda.targets, [](auto& t) { return t.kind == TargetOption::kAdd; }))
    return "";
  if (line->Has(GpuLanguage::kHip)) return "--gpucc-hip-compiler=" + compiler.words[0];
  return line->Has(GpuLanguage::kCuda) && !is_hipcc ? "--gpucc-cuda-compiler=" + compiler.words[0]
                                                    : "";
}

}  // namespace

bool IsProgramToLaunch(const std::string& word) {
  if (word.empty() || StartsWithAny(word, {"-", "@"}) || HasInputSuffix(word)) return false;
  if (IsCompilerName(FileName(word))) return true;
  // A linker's input may have any name, but is not a program.
  return !FindPrograms(word).empty() && (StringRef(word).contains('/') || !IsRegularFile(word));
}

Status Launch(const std::string& compiler, ArrayRef<std::string> words) {
  Words own;
  Words theirs;
  for (const std::string& word : words)
    (word.starts_with("--gpucc-") ? own : theirs).push_back(word);
  GPUCC_ASSIGN(const Invocation flags, ParseArguments(own));
  GPUCC_ASSIGN(const Settings settings, LoadSettings(flags.setting_flags));
  GPUCC_ASSIGN(HostCompiler host, FindCompilerNamed(compiler));
  // A further launcher, as in `gpucc distcc gcc`.
  if (!IsCompilerName(FileName(compiler)) && !theirs.empty() &&
      IsCompilerName(FileName(theirs[0])) && IsProgramToLaunch(theirs[0])) {
    host.words.push_back(theirs[0]);
    theirs.erase(theirs.begin());
  }
  if (const std::string setting = SettingForGpuCompile(host, theirs); !setting.empty()) {
    Words line = words.vec();
    line.push_back(setting);
    return RunAsGcc(line, StringRef(FileName(compiler)).contains("++"));
  }
  return RunHostLine(settings, host, std::move(theirs));
}

}  // namespace gpucc
