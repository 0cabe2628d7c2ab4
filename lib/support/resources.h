// How much of the machine this process may use, cgroup limits included.
#pragma once

#include <sys/resource.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gpucc {

// Such as "x86_64".
std::string MachineName();

// User and system time together.
double CpuSeconds(const rusage& usage);

// In the functions below, `root` is prefixed to /proc and /sys, so that tests can fake a machine.

// The numbers of the CPUs in the affinity mask, cut down to the cgroup's quota. Never empty.
std::vector<int> UsableCpus(const std::string& root = "");

// Bytes that can be allocated without swapping or hitting a limit; nothing if that is unknown.
std::optional<uint64_t> AvailableMemory(const std::string& root = "");

// The machine's memory, or the cgroup's limit if that is lower.
uint64_t MemoryLimit(const std::string& root = "");

// Zero if the process is gone.
uint64_t ResidentMemory(int pid);
// A process's share of the memory: a page that N processes have counts as 1/N for each. It takes
// the kernel milliseconds to add up. Zero if the process is gone.
uint64_t ProportionalMemory(int pid);

}  // namespace gpucc
