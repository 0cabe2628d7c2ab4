// A timeline of the steps in Chrome's trace format, which Perfetto opens.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "lib/support/status.h"

namespace gpucc {

struct TraceEvent {
  std::string name;
  std::string target;
  std::string source;
  std::chrono::system_clock::time_point start;
  std::chrono::system_clock::time_point end;
  double cpu_seconds = 0;
  bool reused = false;
};

// `destination` is a file, or a folder in which each process writes a file of its own. Times count
// from the epoch, so the traces of one build line up.
Status WriteTrace(const std::string& destination, std::vector<TraceEvent> events);

}  // namespace gpucc
