// The cluster's content-addressable storage. Small blobs travel in batches, and large ones as byte
// streams. Both are compressed if the server can take that.
#pragma once

#include <future>
#include <semaphore>
#include <set>

#include "proxy/blob.h"
#include "proxy/connection.h"

namespace gpucc::proxy {

// Safe to use from several threads.
class Storage {
 public:
  Storage(Connection& connection, const reapi::ServerCapabilities::Cache& capabilities);

  // Sends the blobs that the server says it lacks, and those in `known_missing`. A blob that is on
  // its way for another caller is waited for.
  Status Upload(const Caller& caller, const Blobs& blobs, std::set<BlobId> known_missing = {});
  // Checks each blob against its digest, and fails with a data-loss error if one does not match.
  StatusOr<std::map<BlobId, std::string>> Download(const Caller& caller,
                                                   const std::set<BlobId>& ids);

  bool compresses() const { return compresses_streams_; }

 private:
  // Blobs that travel in one call.
  struct Transfer {
    std::vector<BlobId> ids;
    size_t bytes = 0;
    bool is_stream = false;
  };

  std::vector<Transfer> Divide(const std::set<BlobId>& ids) const;
  Status FindMissing(const Caller& caller, const Blobs& blobs, std::set<BlobId>& missing);
  Status Send(const Caller& caller, const Blobs& blobs, const std::set<BlobId>& ids);
  Status WriteBatch(const Caller& caller, const Blobs& blobs, const Transfer& transfer);
  Status WriteStream(const Caller& caller, const BlobId& id, const Blob& blob);
  Status ReadBatch(const Caller& caller, const Transfer& transfer,
                   std::map<BlobId, std::string>& found);
  StatusOr<std::string> ReadStream(const Caller& caller, const BlobId& id);
  std::string ResourceName(const BlobId& id, StringRef upload_part) const;

  Connection& connection_;
  size_t max_batch_bytes_;
  size_t max_blob_bytes_;
  bool compresses_streams_;
  bool compresses_batches_;
  std::counting_semaphore<> transfers_;  // Bounds the blobs that are in memory.

  std::mutex mutex_;
  struct Delivery {
    std::shared_future<Status> status;
    std::shared_ptr<std::atomic<Clock::time_point>> end;
  };
  std::map<BlobId, Delivery> tool_uploads_;
};

}  // namespace gpucc::proxy
