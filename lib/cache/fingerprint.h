// The state of the file system that one compile depended on.
//
// The contents of the files that it read are not enough: a new header can shadow one of them, or
// answer a __has_include. So a fingerprint also lists each place where a header was looked for in
// vain. Those are grouped by folder, and a folder whose stamp has not changed needs no closer look.
#pragma once

#include <cstdint>
#include <string>

#include "lib/action/read_set.h"
#include "lib/action/step.h"
#include "lib/cache/stamps.h"
#include "lib/cache/tool_hashes.h"

namespace gpucc {

// Fails, saying why, if the compile cannot be repeated from files alone, or if one of them has
// changed since `started`, the FileClockNow() from before it read the first.
StatusOr<Words> TakeFingerprint(const ReadSet& read, int64_t started);

// A step that takes the fingerprint of `read_sets` as soon as they are written, and so beside the
// compilers. LoadFingerprint() gives its result.
Step FingerprintStep(const Words& read_sets, const std::string& output, int64_t started);
StatusOr<Words> LoadFingerprint(const std::string& path);

// What differs now, as in "a.h changed"; empty if nothing does.
std::string CheckFingerprint(const Words& fingerprint);

// Prepares a fingerprint for the remote cache: drops its file stamps, which mean nothing on another
// machine, and adds the hashes of its tools.
StatusOr<Words> ShareFingerprint(Words fingerprint, ToolHashes& tools);
// Checks such a fingerprint by contents alone, and gives it this machine's stamps. Fails with what
// differs.
StatusOr<Words> AdoptFingerprint(Words shared, ToolHashes& tools);

}  // namespace gpucc
