// The cache's statistics: what compiles count, and how `gpucc cache stats` shows it.
#pragma once

#include <string>

#include "lib/cache/cache.h"
#include "lib/options/settings.h"

namespace gpucc {

enum class CompileKind { kHost, kGpu };

void CountHit(Cache& cache, CompileKind kind, const Lookup& hit);
void CountMiss(Cache& cache, CompileKind kind, const Miss& miss);
// For a compile whose result cannot be stored. The first line of `reason` should name no file.
void CountUncached(Cache& cache, CompileKind kind, StringRef reason);

std::string FormatStatistics(Counters counters, const Settings& settings);
std::string FormatStatisticsAsJson(Counters counters, const Settings& settings);

}  // namespace gpucc
