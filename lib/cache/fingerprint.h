// The state of the file system that one compile depended on.
//
// The contents of the files that it read are not enough: a new header can shadow one of them, or
// answer a __has_include. So a fingerprint also lists each place where a header was looked for in
// vain. Those are grouped by folder, and a folder whose stamp has not changed needs no closer look.
#pragma once

#include <cstdint>
#include <string>

#include "lib/plan/plan.h"

namespace gpucc {

// The time as the kernel stamps files, taken before a compile reads its first one.
int64_t FileClockNow();

// Fails, saying why, if the compile cannot be repeated from files alone, or if one of them has
// changed since `started`.
StatusOr<Words> TakeFingerprint(const Origins& origins, int64_t started);

// What differs now, as in "a.h changed"; empty if nothing does.
std::string CheckFingerprint(const Words& fingerprint);

}  // namespace gpucc
