// A timeline of the steps in Chrome's trace format, which Perfetto opens.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "lib/cache/miss.h"
#include "lib/support/status.h"

namespace gpucc {

// The name of the only event of a compile that the cache answered whole.
inline constexpr const char* kFullHitEvent = "full hit";

struct TraceEvent {
  std::string name;
  std::string target;
  std::string source;
  std::chrono::system_clock::time_point start;
  std::chrono::system_clock::time_point end;
  double cpu_seconds = 0;  // If reused: what it took when it ran, and so what the cache saved.
  bool reused = false;
  std::string fallback;  // Why nvcc ran whole, if this event is that run.
  std::string worker;    // Set if the step ran on a cluster.
  // These two are empty for a trace from a gpucc that did not record them.
  std::string remark;  // What --gpucc-explain=1 says of the step, such as why it was not reused.
  Miss miss;           // Why the compile that the step belongs to was no full hit.
};

// The unit of all times in a trace.
int64_t Microseconds(std::chrono::system_clock::duration duration);

// `destination` is a file, or a folder in which each process writes a file of its own. Times count
// from the epoch, so the traces of one build line up.
Status WriteTrace(const std::string& destination, std::vector<TraceEvent> events);

// The same for the events of many processes. Each event's title names its source.
Status WriteTimeline(const std::string& path, std::vector<TraceEvent> events);

// The traces that processes have written into a folder.
Words TracesIn(const std::string& folder);

// The events' sources come back as absolute paths.
StatusOr<std::vector<TraceEvent>> ReadTrace(const std::string& path);

}  // namespace gpucc
