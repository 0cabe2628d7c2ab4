// A fingerprint is a list of (kind, path, stamp, detail). An empty stamp matches no file.
#pragma once

#include <optional>
#include <string>

#include "lib/support/files.h"

namespace gpucc::fingerprint_format {

inline constexpr size_t kFields = 4;
inline constexpr const char* kTool = "tool";  // detail: its hash, once the fingerprint is stored.
inline constexpr const char* kFile = "file";  // detail: the hash of its contents.
inline constexpr const char* kFolder = "folder";  // detail: the names it lacks, joined by slashes.
inline constexpr const char* kPlace = "place";    // detail: what is there, as TypeOf gives it.
inline constexpr const char* kOutput = "output";  // No file: `path` is the output's identity.

inline std::string TypeOf(const std::optional<FileStamp>& stamp) {
  if (!stamp) return "nothing";
  return stamp->is_directory() ? "folder" : "file";
}

}  // namespace gpucc::fingerprint_format
