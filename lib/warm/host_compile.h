// Runs the host compile of a CUDA file with a precompiled header for the start of its text.
//
// A header is made only for a prefix that earlier compiles have had too. gcc's messages are not the
// same with one, so a compile that has any is done again without.
#pragma once

#include "lib/warm/attempt.h"

namespace gpucc::warm {

inline constexpr const char* kHeadersMadeCounter = "headers precompiled";

StatusOr<Success> RunHostCompile(Attempt& attempt);

}  // namespace gpucc::warm
