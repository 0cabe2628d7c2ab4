#include "driver/fallbacks.h"

#include "lib/cache/store.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// Build systems identify nvcc by what -v and --keep print and leave behind for these sources.
bool IsBuildSystemProbe(StringRef source) {
  return IsOneOf(FileName(source), {"CMakeCUDACompilerId.cu", "CMakeCUDACompilerABI.cu",
                                    "sanitycheckcuda.cu", "sanity_check_for_cuda.cu"});
}

// Without values and file names, so that a build adds only a few counters.
std::string Cause(const Fallback& fallback) {
  const StringRef word = fallback.word;
  const StringRef reason = StringRef(fallback.reason).split(": ").first.split('\n').first;
  if (!word.starts_with("-")) return reason.str();
  return Concat(word.take_until([](char c) { return c == '=' || llvm::isSpace(c); }), ": ", reason);
}

}  // namespace

Status NoteFallback(const Fallback& fallback, StringRef source, const Settings& settings,
                    bool only_printed) {
  if (settings.strict && !IsBuildSystemProbe(source)) {
    return Error(Concat("nvcc would have to compile '", source, "' whole, and strict is on"),
                 {fallback.ToString(), "remove the cause, or allow it with --gpucc-strict=0"});
  }
  if (settings.explain) Say(source, "nvcc runs whole: " + fallback.ToString());
  if (only_printed || !settings.cache || settings.cache_dir.empty()) return OkStatus();
  Store store(settings.cache_dir, settings.cache_size);
  if (store.Prepare())
    store.Commit({{kFallbacksCounter, 1}, {Concat(kFallbackCausePrefix, Cause(fallback)), 1}});
  return OkStatus();
}

}  // namespace gpucc
