// What the steps of one plan printed, as the user gets to see it.
#pragma once

#include "lib/run/scheduler.h"

namespace gpucc {

// Standard output as it came, and each message once. Where a tool's own words leave open which
// source or target they are about, a note after them says so.
ProcessResult OutputOf(const Plan& plan, const RunReport& report);

}  // namespace gpucc
