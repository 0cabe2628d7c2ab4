// The paused front ends that this user has on this machine, for one cache folder.
//
// There is no server. Each paused process has a marker file, and ends by itself when that is gone.
// The marker holds the process id, and then a line for each use.
#pragma once

#include <cstdint>
#include <string>

#include "lib/support/files.h"

namespace gpucc::warm {

class PausedProcesses {
 public:
  explicit PausedProcesses(const std::string& cache_dir);

  Status Prepare() const;
  // For the process that is paused at the boundary with this digest.
  std::string Marker(StringRef digest) const;
  // A connection to a new worker. Empty if no such process is alive.
  Descriptor Connect(StringRef digest) const;

  // How many have been paused in the last minute and have served no compile yet.
  size_t CountNewAndUnused() const;

  // Ends the least recently used processes until the rest fit in `max_bytes`.
  void Trim(uint64_t max_bytes) const;
  // Ends the process with this marker, and waits briefly until it has.
  static void Stop(const std::string& marker);
  void StopAll() const;

 private:
  std::string folder_;
};

// What a process inherits besides its arguments and variables, such as limits and namespaces. A
// paused process serves only compiles that would have started it with the same.
std::string InheritedState();

}  // namespace gpucc::warm
