// Records on a server that speaks Bazel's HTTP cache protocol.
//
//     URL/ac/SHA256(key)     an ActionResult that names one blob
//     URL/cas/SHA256(blob)   that blob: an entry, as in the local store
//
// Nothing that the server says is believed unchecked. After it fails, every process that uses this
// local cache leaves it alone for a minute; after it refuses an upload, they only stop uploading.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "lib/cache/remote_options.h"
#include "lib/cache/store.h"

namespace gpucc {

using CountFunction = std::function<void(const std::string& counter)>;

// Safe to use from several threads.
class RemoteStore {
 public:
  RemoteStore(const RemoteOptions& options, Store& local, CountFunction count);

  enum Access { kRead, kWrite };
  // Fails, saying why, if no such request would be sent now.
  Status CheckAllowed(Access access);

  // Fails with the reason for the miss.
  StatusOr<Words> Load(const std::string& key);
  Status Save(const std::string& key, ArrayRef<std::string> record);

 private:
  StatusOr<std::string> Get(const std::string& path, size_t max_bytes);
  Status Put(const std::string& path, StringRef body);
  Status Damaged();
  Status Pause(Access access, const Status& reason);
  Status CheckPause(Access access);
  std::string PauseKey(Access access) const;

  const RemoteOptions& options_;
  Store& local_;
  CountFunction count_;
  HttpClient http_;
  std::mutex mutex_;
  std::map<Access, Words> pauses_;  // The local store may be read-only.
};

}  // namespace gpucc
