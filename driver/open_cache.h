// Opens the cache that the settings describe.
#pragma once

#include <memory>

#include "lib/cache/cache.h"
#include "lib/options/invocation.h"

namespace gpucc {

// Null if the cache is off, cannot be used, or has nothing to offer this command line.
std::unique_ptr<Cache> OpenCache(const Invocation& invocation, const Settings& settings,
                                 bool coloured);

// For a line that OpenCache gave no cache.
const char* WhyNoCache(const Invocation& invocation, const Settings& settings);

}  // namespace gpucc
