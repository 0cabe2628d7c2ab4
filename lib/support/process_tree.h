#pragma once

#include <sys/types.h>

namespace gpucc {

// Kills a process with all its descendants, such as gcc with its cc1plus, and waits briefly until
// none of them can write another file. The caller still reaps `root`.
void KillProcessTree(pid_t root);

// The same for every child of this process.
void KillChildren();

}  // namespace gpucc
