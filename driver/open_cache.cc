#include "driver/open_cache.h"

namespace gpucc {

std::unique_ptr<Cache> OpenCache(const Invocation& invocation, const Settings& settings,
                                 bool coloured) {
  const std::string& folder = settings.cache_dir;
  if (!settings.cache || folder.empty() || invocation.print_plan ||
      invocation.mode >= Mode::kSyntaxOnly) {
    return nullptr;
  }
  auto cache = std::make_unique<Cache>(
      Cache::Options{folder, settings.cache_size, settings.base_dir, coloured});
  return cache->Prepare() ? std::move(cache) : nullptr;
}

}  // namespace gpucc
