// Turns the signals that end a build into a flag, so that destructors can clean up first.
#pragma once

#include <atomic>

namespace gpucc {

// For a function that takes a flag by which it can be cancelled.
inline const std::atomic<bool> kNeverCancelled = false;

// Signals that the parent ignores (as under nohup) stay ignored.
void CatchInterrupts();
bool WasInterrupted();

// Ends the process by the signal that was caught, if any, so that the parent sees the true cause.
void DieIfInterrupted();

}  // namespace gpucc
