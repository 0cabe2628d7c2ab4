// Tells tools apart by their contents, for keys that several machines share.
//
// A compiler is up to hundreds of megabytes, so each hash is kept in the local cache under the
// file's stamp.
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

  StatusOr<std::string> OfFile(const std::string& path);
  // Covers the shared libraries that it loads, except the C library's own. `stamp` is the
  // StampText() of the version that is meant.
  StatusOr<std::string> OfTool(const std::string& path, const std::string& stamp);

 private:
  StatusOr<Words> LibrariesOf(const std::string& path, const std::string& stamp);

  Store& store_;
  int64_t started_;
  std::mutex mutex_;
  std::map<std::string, std::string> known_;
};

}  // namespace gpucc
