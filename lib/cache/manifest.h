// A manifest lists the fingerprints of one command's earlier compiles, the last used first.
#pragma once

#include <algorithm>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

// Enough for a few branches, and few enough that a miss stays quick.
inline constexpr size_t kMaxFingerprints = 8;

inline Words WithFirst(Words manifest, const std::string& item) {
  std::erase(manifest, item);
  manifest.insert(manifest.begin(), item);
  manifest.resize(std::min(manifest.size(), kMaxFingerprints));
  return manifest;
}

}  // namespace gpucc
