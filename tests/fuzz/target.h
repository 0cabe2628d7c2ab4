// Fuzz targets: each feeds any bytes to a group of parsers and aborts if a property does not hold.
//
// tools/fuzz drives them with libFuzzer, and the unit tests with seeded edits of their samples.
#pragma once

#include <string>
#include <vector>

#include "lib/support/text.h"

namespace gpucc::fuzz {

struct Target {
  std::string name;
  void (*check)(StringRef input);
  Words samples;
};

Target Arguments();
Target GpuTargets();
Target SettingsFiles();
Target Listings();
Target Depfiles();
Target CacheEntries();
Target Preprocessor();
Target Pruner();
Target Kernels();
std::vector<Target> AllTargets();

void Require(bool holds, const char* property);

// The lines, as the words of a command line: no word holds a NUL.
Words LinesOf(StringRef input);

}  // namespace gpucc::fuzz
