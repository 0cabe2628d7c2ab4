// Why the cache has no result for a compile or a step.
#pragma once

#include <string>

namespace gpucc {

struct Miss {
  std::string cause;   // For the statistics, so it names no file: "a header changed".
  std::string detail;  // For --gpucc-explain=1: "a.h changed".
};

inline Miss NewToCache() { return {"it is new to the cache", "it is new to the cache"}; }
inline Miss Evicted() {
  return {"its result is no longer in the cache", "its result is no longer in the cache"};
}

}  // namespace gpucc
