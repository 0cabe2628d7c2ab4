// Tells tools apart by their contents, so that a reinstalled compiler is still the same one.
//
// A compiler is up to hundreds of megabytes, so each hash is kept in the local cache under the
// file's stamp. After a reinstall, the compiles that a build starts at once all need the same
// hashes, so they share that work: each tool is hashed by the process that locks it first.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include "lib/cache/stamps.h"
#include "lib/cache/store.h"

namespace gpucc {

// Safe to use from several threads. Create it before any of the tools runs: a file that is written
// later has no hash, since nobody knows which version ran.
class ToolHashes {
 public:
  explicit ToolHashes(Store& store);

  enum IfBusy { kWait, kFail };  // For when another process is hashing the tool.
  // Covers the shared libraries that the tool loads, except the C library's own.
  StatusOr<std::string> Of(const std::string& path, IfBusy if_busy = kWait);
  StatusOr<std::string> OfGpucc();

  // Fails if a tool has been replaced since it was hashed.
  Status CheckUnchanged();

 private:
  StatusOr<std::string> OfFile(const std::string& path, const FileStamp& stamp);
  StatusOr<std::string> WithLibraries(const std::string& path, const FileStamp& stamp,
                                      IfBusy if_busy);

  Store& store_;
  int64_t started_;
  std::mutex mutex_;
  std::map<std::string, std::pair<FileStamp, std::string>> known_;
  std::string own_hash_;
};

}  // namespace gpucc
