// Blobs: contents that the cluster knows by their digest.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "lib/support/files.h"
#include "remote_execution.pb.h"

namespace gpucc::proxy {

struct BlobId {
  std::string sha256;
  size_t size = 0;

  auto operator<=>(const BlobId&) const = default;
  static BlobId Of(StringRef bytes);
  static BlobId From(const build::bazel::remote::execution::v2::Digest& digest);
  void CopyTo(build::bazel::remote::execution::v2::Digest* digest) const;
  // "HASH/SIZE", as resource names have it.
  std::string Name() const { return Concat(sha256, "/", size); }
};

// A file is read only while it is being sent, so that waiting steps hold little memory.
struct Blob {
  std::string bytes;
  std::string path;  // If set, in place of `bytes`.
  FileStamp stamp;
  bool is_tool = false;

  // Fails if the file has changed since it was hashed.
  StatusOr<std::string> Read() const;
};

// All that an action needs on the server.
struct Blobs {
  std::map<BlobId, Blob> all;

  BlobId Add(std::string bytes);
  BlobId Add(const google::protobuf::Message& message) { return Add(message.SerializeAsString()); }
};

// Hashes each tool once. Safe to use from several threads.
class FileHasher {
 public:
  StatusOr<BlobId> Add(const std::string& path, bool is_tool, Blobs& blobs);

 private:
  std::mutex mutex_;
  std::map<std::string, std::pair<FileStamp, BlobId>> tools_;
};

// The failure for a file of this machine, which says nothing about the cluster.
inline Status LocalFailure(StringRef what) { return absl::OutOfRangeError(what.str()); }
inline bool IsLocalFailure(const Status& status) { return absl::IsOutOfRange(status); }

}  // namespace gpucc::proxy
