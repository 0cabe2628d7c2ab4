// Runs a command and counts the CPU time of every process that it starts.
#pragma once

#include <sys/types.h>

#include "lib/support/process.h"

namespace gpucc {

// The result's `cpu_seconds` covers processes that outlive the command. Those get a few seconds to
// end, and are then killed. The calling process must have no other children.
StatusOr<ProcessResult> RunMeasured(const Command& command);

// For gpucc, whose paused front ends must live on for the next compiles. The calling process must
// have been started by one that has called AdoptOrphans(), which gets them and their CPU time.
StatusOr<ProcessResult> RunLeavingOrphans(const Command& command);

// Makes this process, rather than init, the parent of every orphan below it.
void AdoptOrphans();
// Waits for any child, with wait4's `options`, and gives its process id. Negative if there is none.
pid_t WaitForChild(double& cpu_seconds, int options = 0);
// Gives the children a few seconds to end, kills the rest, and gives the CPU time of all.
double ReapOrphans();

}  // namespace gpucc
