// The uploads that wait on disk for an uploader, and the warnings that an uploader leaves behind.
//
//     CACHE/uploads-UID/batch-DESTINATION-TIME-RANDOM   entries that are to go up in order
//     CACHE/uploads-UID/warning-HASH(URL)-KIND          a warning that nobody has seen yet
//     CACHE/uploads-UID/lock                            see uploader_lock.h
//
// The folder is private to its user, whose credentials the uploads will carry. It holds none of
// those: DESTINATION is the digest that DestinationOf gives.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lib/support/status.h"

namespace gpucc {

inline constexpr const char* kUploadsCounter = "remote uploads";
inline constexpr const char* kRemoteErrorsCounter = "remote errors";
inline constexpr const char* kDroppedCounter = "remote uploads dropped";

struct SpooledUpload {
  std::string key;
  std::string entry;  // The record, encoded.
  bool joins_list = false;
};
using UploadBatch = std::vector<SpooledUpload>;

// Any number of threads and processes may use one spool.
class UploadSpool {
 public:
  explicit UploadSpool(const std::string& cache_folder);

  // Gives the new batch's path, or nothing if it would take the spool past `max_bytes` or past its
  // limit on batches. Compiles that add at the same moment can each exceed those by one batch.
  StatusOr<std::optional<std::string>> Add(const std::string& destination, const UploadBatch& batch,
                                           uint64_t max_bytes) const;
  // The paths of the batches, the oldest first.
  Words List(const std::string& destination) const;
  // Empty if the file is damaged or gone.
  static UploadBatch Read(const std::string& path);
  // Removes the batches that have waited for an hour, as those do whose uploader was killed. Gives
  // the number of uploads that they held.
  size_t DropExpired() const;

  // A warning replaces an unseen one of the same URL and kind.
  void LeaveWarning(const std::string& url, int kind, StringRef text) const;
  // Prints the warnings about `url`, or without one all of them. Each is printed by one process.
  void SayWarnings(const std::optional<std::string>& url) const;

  std::string LockPath() const;

 private:
  std::string folder_;
};

}  // namespace gpucc
