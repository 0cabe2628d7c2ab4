// Makes it visible when nvcc compiles a CUDA source whole: in the statistics, under explain, and as
// an error under strict.
#pragma once

#include "lib/options/settings.h"
#include "lib/support/fallback.h"

namespace gpucc {

inline constexpr const char* kFallbacksCounter = "fallbacks";
// Each cause has a counter too, whose name starts with this.
inline constexpr StringRef kFallbackCausePrefix = "fallback for ";

// Fails if the compile must not go ahead. A plan that is only printed is not counted.
Status NoteFallback(const Fallback& fallback, StringRef source, const Settings& settings,
                    bool only_printed);

}  // namespace gpucc
