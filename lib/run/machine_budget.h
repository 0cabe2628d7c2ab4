// One budget of compilers for all of a user's gpucc processes, for build tools with no jobserver.
//
// A slot is a lock on a file named after a CPU, so the kernel frees it when its holder dies. A
// holder touches its file every second, which one that is suspended (Ctrl-Z) cannot do. If all
// holders are suspended, or after a long wait, a process runs one step at a time without a slot.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lib/run/slots.h"

namespace gpucc {

// A folder that only this user can enter; empty if none can be had.
std::string MachineBudgetFolder();

// Null if `folder` is empty. With `is_patient`, no wait is long enough to go on without a slot.
std::unique_ptr<SlotPool> JoinMachineBudget(const std::vector<int>& cpus, const std::string& folder,
                                            bool is_patient = false);

}  // namespace gpucc
