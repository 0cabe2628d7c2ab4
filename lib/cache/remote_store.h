// Records in a remote cache: an HTTP server, an S3 bucket or a shared folder.
//
// Nothing that the server says is believed unchecked. After it fails, every process that uses this
// local cache leaves it alone for a minute; after it fails an upload, they only stop uploading.
// Uploads wait in a spool (upload_spool.h), and a background process sends them (uploader.h).
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "lib/cache/remote_health.h"
#include "lib/cache/store.h"
#include "lib/cache/upload_spool.h"
#include "lib/options/remote_settings.h"

namespace gpucc {

class RemoteBackend;

using CountFunction = std::function<void(const std::string& counter)>;

// Safe to use from several threads.
class RemoteStore {
 public:
  // Does no I/O. `count` is called from any thread, until the destructor returns.
  RemoteStore(const RemoteCacheSettings& settings, Store& local, CountFunction count);
  // Hands the queued uploads to the uploader, and waits a moment for them unless the server is
  // known to be slow. Prints the warnings that an uploader has left.
  ~RemoteStore();

  // Fails with the reason for the miss. Returns within a few milliseconds of `cancel` becoming
  // true, which causes no pause and no warning.
  StatusOr<Words> Load(const std::string& key, const std::atomic<bool>& cancel);

  struct Upload {
    std::string key;
    Words record;
    // If set, `record` has one field, which is put first in the list that is stored under `key`.
    bool joins_list = false;
  };
  // Never waits for the server. The uploads of one call go in order, and stop at the first that
  // fails.
  void Send(std::vector<Upload> uploads);

 private:
  bool MayUpload();
  std::optional<std::string> Spool(const std::vector<Upload>& uploads);
  void HandOver(const Words& batches);
  void Fail(RemoteHealth::Trouble trouble, const Status& reason);
  void CountDropped(size_t uploads);

  const RemoteCacheSettings settings_;
  const std::string destination_;
  Store& local_;
  CountFunction count_;
  RemoteHealth health_;
  UploadSpool spool_;
  std::shared_ptr<RemoteBackend> backend_;  // A cancelled request may outlive this object.
  std::atomic<bool> was_load_slow_ = false;
  std::once_flag expiry_;
  std::mutex mutex_;
  std::vector<std::future<std::optional<std::string>>> spooled_;  // The batches' paths.
};

// Waits until this user's uploaders for the local cache have finished, and prints their warnings.
void WaitForUploads(const std::string& cache_folder);

}  // namespace gpucc
