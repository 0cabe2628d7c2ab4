// A build's report as one HTML page, which loads nothing else. Its sources are in page/.
#pragma once

#include <string>
#include <vector>

#include "lib/run/trace.h"

namespace gpucc {

// `events` are those of all the build's commands, one command after another, and `counts` says how
// many each command has. A table shows `top` rows until the reader asks for more.
std::string HtmlPage(ArrayRef<TraceEvent> events, ArrayRef<size_t> counts, size_t top);

}  // namespace gpucc
