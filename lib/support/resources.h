// How much of the machine this process may use, cgroup limits included.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gpucc {

// Such as "x86_64".
std::string MachineName();

// In the functions below, `root` is prefixed to /proc and /sys, so that tests can fake a machine.

// The numbers of the CPUs in the affinity mask, cut down to the cgroup's quota. Never empty.
std::vector<int> UsableCpus(const std::string& root = "");

// Bytes that can be allocated without swapping or hitting a limit; nothing if that is unknown.
std::optional<uint64_t> AvailableMemory(const std::string& root = "");

}  // namespace gpucc
