// Every setting, with its value and where that comes from.

#include <unistd.h>

#include <map>

#include "driver/doctor/checks.h"
#include "lib/options/targets.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"
#include "llvm/Support/Format.h"

namespace gpucc {
namespace {

// Made from the parsed values, since the text that was given may hold credentials.
std::map<std::string, std::string> PrintableValues(const Settings& settings) {
  const auto bit = [](bool on) { return on ? "1" : "0"; };
  const RemoteCacheSettings& remote = settings.remote;
  const ExecutorSettings& executor = settings.executor;
  return {
      {"host-compiler", ShellLine(settings.host_compiler)},
      {"cuda-compiler", settings.cuda_compiler},
      {"cuda-path", settings.cuda_path},
      {"hip-compiler", settings.hip_compiler},
      {"rocm-path", settings.rocm_path},
      {"sycl-compiler", settings.sycl_compiler},
      {"trisycl-path", settings.trisycl_path},
      {"archs", settings.archs},
      {"jobs", settings.jobs == 0 ? "" : Concat(settings.jobs)},
      {"cache", bit(settings.cache)},
      {"cache-host", bit(settings.cache_host)},
      {"cache-dir", settings.cache_dir},
      {"cache-size", Concat(llvm::format("%gG", static_cast<double>(settings.cache_size) / 1e9))},
      {"base-dir", settings.base_dir},
      {"remote-cache", remote.url},
      {"remote-cache-ca", remote.ca},
      {"remote-cache-cert", remote.certificate},
      {"remote-cache-key", remote.key},
      {"remote-cache-read-only", bit(remote.read_only)},
      {"remote-cache-timeout", Concat(llvm::format("%g", remote.timeout_seconds))},
      {"remote-cache-wait", Concat(llvm::format("%g", remote.wait_seconds))},
      {"remote-executor", executor.url},
      {"remote-instance", executor.instance},
      {"remote-platform", FormatNamedValues(executor.platform)},
      {"remote-executor-ca", executor.ca},
      {"remote-executor-cert", executor.certificate},
      {"remote-executor-key", executor.key},
      {"remote-executor-timeout", Concat(llvm::format("%g", executor.timeout_seconds))},
      {"remote-executor-wait", Concat(llvm::format("%g", executor.wait_seconds))},
      {"prune", NameOf(settings.prune)},
      {"derive", NameOf(settings.derive)},
      {"warm", NameOf(settings.warm)},
      {"warm-memory", settings.warm_memory == 0 ? "" : Concat(settings.warm_memory)},
      {"warm-idle", Concat(settings.warm_idle)},
      {"strict", bit(settings.strict)},
      {"trace", settings.trace},
      {"explain", bit(settings.explain)},
  };
}

Status CheckCacheFolder(const std::string& folder) {
  const Advice advice = {"compiles will work, but nothing will be cached",
                         "set cache-dir to a folder that you may write"};
  if (folder.empty()) return Error("the cache has no folder", advice);
  std::string existing = AbsolutePath(folder);
  while (existing.size() > 1 && !Exists(existing)) existing = ParentPath(existing);
  if (IsDirectory(existing) && access(existing.c_str(), W_OK | X_OK) == 0) return OkStatus();
  return Error(Concat("cannot write in '", existing, "'"), advice);
}

}  // namespace

void CheckSettings(const Examination& exam) {
  const std::map<std::string, std::string> values = PrintableValues(exam.settings);
  for (const SettingSpec& spec : SettingTable()) {
    const std::string origin = exam.OriginOf(spec.name);
    const auto value = values.find(spec.name);
    std::string text = origin.empty() ? "" : "not shown";
    if (value != values.end()) text = value->second;
    if (!text.empty() || !origin.empty())
      exam.findings.Add(spec.name, {.text = text, .origin = origin});
  }
  exam.findings.Check("archs", ParseArchsSetting(exam.settings.archs).status());
  if (exam.settings.cache) {
    exam.findings.Check("cache-dir", CheckCacheFolder(exam.settings.cache_dir), Verdict::kWarning);
  }
}

}  // namespace gpucc
