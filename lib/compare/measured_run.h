// Runs a command and counts the CPU time of every process that it starts.
#pragma once

#include "lib/support/process.h"

namespace gpucc {

// The result's `cpu_seconds` covers processes that outlive the command. Those get a few seconds to
// end, and are then killed. The calling process must have no other children.
StatusOr<ProcessResult> RunMeasured(const Command& command);

}  // namespace gpucc
