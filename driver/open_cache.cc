#include "driver/open_cache.h"

namespace gpucc {

std::unique_ptr<Cache> OpenCache(const Invocation& invocation, const Settings& settings,
                                 bool coloured) {
  if (!settings.cache || invocation.print_plan || invocation.mode >= Mode::kSyntaxOnly) {
    return nullptr;
  }
  auto cache = std::make_unique<Cache>(Cache::Options{
      settings.cache_dir, settings.cache_size, settings.base_dir,
      MessageStyle(coloured, invocation.WordsOf({Argument::kGeneral})), settings.remote});
  if (!settings.cache_dir.empty() && cache->Prepare()) return cache;
  if (!settings.remote.url.empty() || !settings.executor.url.empty()) {
    Say("warning",
        Concat("not using the ", settings.executor.url.empty() ? "remote cache" : "cluster",
               ": it needs a cache-dir that can be written"));
  }
  return nullptr;
}

const char* WhyNoCache(const Invocation& invocation, const Settings& settings) {
  if (!settings.cache) return "the cache is off";
  if (invocation.mode >= Mode::kSyntaxOnly) return "it only preprocesses or checks the source";
  return "the cache's folder cannot be written";
}

}  // namespace gpucc
