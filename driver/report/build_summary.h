// Where the time of a whole build went.
#pragma once

#include <string>

#include "lib/run/trace.h"

namespace gpucc {

// Totals, then tables by step, GPU target and file. The last has at most `top` files.
std::string SummariseBuild(ArrayRef<TraceEvent> events, size_t commands, size_t top);

}  // namespace gpucc
