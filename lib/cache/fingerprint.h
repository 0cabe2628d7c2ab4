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
#include "lib/cache/miss.h"
#include "lib/cache/stamps.h"
#include "lib/cache/tool_hashes.h"

namespace gpucc {

// Fails with kUnavailable if a file has changed since `started`, the FileClockNow() from before the
// compile read the first. Fails with kFailedPrecondition, saying why, if the preprocessor's output
// cannot be told from the files alone.
StatusOr<Words> TakeFingerprint(const ReadSet& read, int64_t started);

// A step that takes the fingerprint of `read_sets` as soon as they are written, and so beside the
// compilers. LoadFingerprint() gives its result.
Step FingerprintStep(const Words& read_sets, const std::string& output, int64_t started);
StatusOr<Words> LoadFingerprint(const std::string& path);

// Records that the result holds something made from the output's path, so that it serves only a
// compile whose output can be spelled the same.
void TieToOutput(Words& fingerprint, const std::string& spelling);

// Prepares a fingerprint for storing, by adding the hashes of its tools.
Status HashTools(Words& fingerprint, ToolHashes& tools);
// File stamps only spare hashing, and mean nothing on another machine.
Words WithoutStamps(Words fingerprint);
// The source and the headers.
Words FilesIn(const Words& fingerprint);

struct FingerprintCheck {
  std::optional<Miss> change;
  bool has_new_stamps = false;  // Some file had to be hashed. Storing them spares that next time.
};
// Compares a stored fingerprint with the file system, and brings its stamps up to date.
FingerprintCheck CheckFingerprint(Words& fingerprint, ToolHashes& tools,
                                  const Words& output_spellings);

}  // namespace gpucc
