// The life of a front end that gpucc steers. lib/warm/protocol.h describes it.
//
// Whatever goes wrong here, the process just exits. gpucc then runs the program cold.
#pragma once

#include <cstdint>

#include "lib/warm/protocol.h"

namespace gpucc::warm {

inline constexpr int kText = 4;  // The descriptor of the worker's input.

// Leaves the build's process group and descriptors, and takes the first order.
void StartFirstWorker();

// Sends the report, and carries out orders until one lets the program go on. Gives its limit.
uint64_t ReportAndObey(Report::Kind kind);

// For when the program has seen something other than the prefix of its text, which would be stale
// for a later worker.
void ForbidPauses();

[[noreturn]] void ReportExit(int exit_code);
[[noreturn]] void GiveUp();

}  // namespace gpucc::warm
