// Calls that the caller can walk away from.
//
// Some calls cannot be interrupted: loading a library, looking up a name, or reading from a network
// file system that hangs. Such a call gets a thread of its own, which is left behind if need be.
#pragma once

#include <atomic>
#include <functional>

#include "llvm/ADT/STLFunctionalExtras.h"

namespace gpucc {

// Gives true once `work` has returned, or false within a few milliseconds of `gives_up` being true.
// In that case the flag that `work` was given is set, and it may run on after the caller's
// variables are gone: it must own all that it uses.
bool RunAbandonably(std::function<void(const std::atomic<bool>& abandoned)> work,
                    llvm::function_ref<bool()> gives_up);

// For the end of main. If any work was abandoned, this ends the process without the exit
// handlers, which would free what a library such as OpenSSL may still be using in that thread.
void ExitIfWorkWasAbandoned(int exit_code);

}  // namespace gpucc
