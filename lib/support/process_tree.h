#pragma once

#include <sys/types.h>

#include "lib/support/text.h"

namespace gpucc {

// Kills a process with all its descendants, such as gcc with its cc1plus, and waits briefly until
// none of them can write another file. The caller still reaps `root`.
void KillProcessTree(pid_t root);

// The same for every child of this process.
void KillChildren();

// The furthest ancestor of this process whose name ends in `name`, or 0.
pid_t OutermostAncestorNamed(StringRef name);

}  // namespace gpucc
