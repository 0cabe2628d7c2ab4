// Where a remote cache keeps its entries: on an HTTP server, in an S3 bucket, in a folder, or in a
// cluster.
//
// A backend only moves bytes. An entry carries a checksum that covers its key, so nothing that a
// backend returns is believed until LoadRecord has decoded it.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "lib/options/remote_settings.h"
#include "lib/support/http.h"

namespace gpucc {

inline constexpr size_t kMaxRemoteRecordBytes = 512 << 20;

// These three failures concern a single entry. Any other means that further requests would fail
// too: the server is down or full, say, or the credentials are wrong.
inline Status NotThere(const char* reason = "not there") { return absl::NotFoundError(reason); }
inline Status Damaged() { return absl::DataLossError("its entry is damaged"); }
inline Status Refused(const Status& reason) { return absl::OutOfRangeError(reason.message()); }

// An upload failed, and the user has been told what there is to tell.
inline Status Dropped() { return absl::AbortedError("dropped"); }

inline bool IsDropped(const Status& status) { return absl::IsAborted(status); }
inline bool IsNotThere(const Status& status) { return absl::IsNotFound(status); }
inline bool IsDamaged(const Status& status) { return absl::IsDataLoss(status); }
inline bool IsRefused(const Status& status) { return absl::IsOutOfRange(status); }

// Safe to use from several threads. Making one does no I/O. Every call ends by itself, if need be
// at the settings' timeout.
class RemoteBackend {
 public:
  virtual ~RemoteBackend() = default;

  // `cancel` only spares needless work: the call may be slow to notice it.
  virtual StatusOr<std::string> Get(const std::string& key, const std::atomic<bool>& cancel) = 0;
  virtual Status Put(const std::string& key, StringRef entry) = 0;

  StatusOr<Words> LoadRecord(const std::string& key, const std::atomic<bool>& cancel);
};

// Chooses among the next four by the URL's scheme.
std::unique_ptr<RemoteBackend> MakeRemoteBackend(const RemoteCacheSettings& settings);
std::unique_ptr<RemoteBackend> MakeHttpBackend(const RemoteCacheSettings& settings);
std::unique_ptr<RemoteBackend> MakeS3Backend(const RemoteCacheSettings& settings);
std::unique_ptr<RemoteBackend> MakeFolderBackend(const RemoteCacheSettings& settings);
std::unique_ptr<RemoteBackend> MakeClusterBackend(const RemoteCacheSettings& settings);

// The settings with the variables that stand in for them filled in.
RemoteCacheSettings WithVariables(RemoteCacheSettings settings);

// A digest of all that decides where requests go and in whose name.
std::string DestinationOf(const RemoteCacheSettings& settings);

// The rest is what backends share.

// "ab/ab...": where an entry lies below a folder or a bucket's prefix.
std::string EntryPath(const std::string& key);

// The timeout and the files for TLS, without credentials.
HttpOptions ConnectionOptions(const RemoteCacheSettings& settings);

// What it means that the upload of `bytes` got no reply, but the error `failure`.
Status UnansweredUpload(const Status& failure, size_t bytes);

}  // namespace gpucc
