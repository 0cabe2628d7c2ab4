#include "proxy/storage.h"

#include <zstd.h>

#include "bytestream.grpc.pb.h"
#include "remote_execution.grpc.pb.h"

namespace gpucc::proxy {
namespace {

namespace bytestream = google::bytestream;

// gRPC's usual limit on a message is 4 MiB. A blob's entry in a batch takes some room too.
constexpr size_t kMaxBatchBytes = 3 << 20;
constexpr size_t kBytesForEntry = 256;
constexpr size_t kChunkBytes = 512 << 10;
constexpr size_t kMaxBlobBytes = 1 << 30;
constexpr ptrdiff_t kMaxTransfers = 16;
constexpr Clock::time_point kNotYet = Clock::time_point::max();

// A limit of zero means that the server sets none.
size_t AtMost(size_t own, int64_t offered) {
  return offered > 0 ? std::min<size_t>(own, offered) : own;
}

std::string Compress(StringRef bytes) {
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
  packed.shrink_to_fit();
  return packed;
}

StatusOr<std::string> Checked(std::string bytes, bool is_compressed, const BlobId& id) {
  if (is_compressed) {
    std::string plain(id.size, '\0');
    const size_t size = ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size());
    bytes = size == id.size ? std::move(plain) : "";
  }
  if (BlobId::Of(bytes) == id) return bytes;
  return absl::DataLossError("it sent a blob that does not match its digest");
}

class Permit {
 public:
  explicit Permit(std::counting_semaphore<>& semaphore) : semaphore_(semaphore) {
    semaphore_.acquire();
  }
  Permit(const Permit&) = delete;
  ~Permit() { semaphore_.release(); }

 private:
  std::counting_semaphore<>& semaphore_;
};

}  // namespace

Storage::Storage(Connection& connection, const reapi::ServerCapabilities::Cache& capabilities)
    : connection_(connection),
      max_batch_bytes_(AtMost(kMaxBatchBytes, capabilities.max_batch_total_size_bytes())),
      max_blob_bytes_(AtMost(kMaxBlobBytes, capabilities.max_cas_blob_size_bytes())),
      compresses_streams_(llvm::is_contained(capabilities.supported_compressors(), reapi::ZSTD)),
      compresses_batches_(
          llvm::is_contained(capabilities.supported_batch_update_compressors(), reapi::ZSTD)),
      transfers_(kMaxTransfers) {}

std::vector<Storage::Transfer> Storage::Divide(const std::set<BlobId>& ids) const {
  std::vector<Transfer> batches;
  std::vector<Transfer> streams;
  for (const BlobId& id : ids) {
    const size_t bytes = ZSTD_compressBound(id.size) + kBytesForEntry;
    if (bytes > max_batch_bytes_) {
      streams.push_back({{id}, id.size, /*is_stream=*/true});
    } else if (id.size > 0) {  // Every server has the empty blob.
      if (batches.empty() || batches.back().bytes + bytes > max_batch_bytes_)
        batches.emplace_back();
      batches.back().ids.push_back(id);
      batches.back().bytes += bytes;
    }
  }
  llvm::append_range(batches, streams);
  return batches;
}

std::string Storage::ResourceName(const BlobId& id, StringRef upload_part) const {
  const std::string& instance = connection_.settings().instance;
  return Concat(instance, instance.empty() ? "" : "/", upload_part,
                compresses_streams_ ? "compressed-blobs/zstd/" : "blobs/", id.Name());
}

Status Storage::FindMissing(const Caller& caller, const Blobs& blobs, std::set<BlobId>& missing) {
  reapi::FindMissingBlobsRequest request;
  request.set_instance_name(connection_.settings().instance);
  for (const auto& [id, blob] : blobs.all) {
    if (id.size > max_blob_bytes_)
      return absl::InvalidArgumentError("an input is too large for it");
    id.CopyTo(request.add_blob_digests());
  }
  reapi::FindMissingBlobsResponse response;
  GPUCC_TRY(connection_.Call(caller, 0, [&](grpc::ClientContext& context) {
    return reapi::ContentAddressableStorage::Stub(connection_.channel())
        .FindMissingBlobs(&context, request, &response);
  }));
  for (const reapi::Digest& digest : response.missing_blob_digests())
    missing.insert(BlobId::From(digest));
  return OkStatus();
}

Status Storage::Upload(const Caller& caller, const Blobs& blobs, std::set<BlobId> known_missing) {
  const Clock::time_point asked = Clock::now();
  GPUCC_TRY(FindMissing(caller, blobs, known_missing));
  std::set<BlobId> inputs;
  std::set<BlobId> tools;
  std::promise<Status> sent;
  const Delivery own{sent.get_future(), std::make_shared<std::atomic<Clock::time_point>>(kNotYet)};
  std::vector<std::shared_future<Status>> awaited = {own.status};
  for (const std::scoped_lock lock(mutex_); const auto& [id, blob] : blobs.all) {
    if (!known_missing.contains(id)) continue;
    if (!blob.is_tool) {
      inputs.insert(id);
    } else if (Delivery& last = tool_uploads_[id]; last.end && last.end->load() > asked) {
      awaited.push_back(last.status);  // It ended too late for the server's answer to show it.
    } else {
      last = own;
      tools.insert(id);
    }
  }
  // Tools are sent even if their caller leaves. On a slow link they would otherwise never arrive.
  sent.set_value(Send({}, blobs, tools));
  *own.end = Clock::now();
  GPUCC_TRY(Send(caller, blobs, inputs));
  for (const std::shared_future<Status>& status : awaited) GPUCC_TRY(status.get());
  return OkStatus();
}

Status Storage::Send(const Caller& caller, const Blobs& blobs, const std::set<BlobId>& ids) {
  for (const Transfer& transfer : Divide(ids)) {
    const Permit permit(transfers_);
    const BlobId& first = transfer.ids[0];
    GPUCC_TRY(transfer.is_stream ? WriteStream(caller, first, blobs.all.at(first))
                                 : WriteBatch(caller, blobs, transfer));
  }
  return OkStatus();
}

Status Storage::WriteBatch(const Caller& caller, const Blobs& blobs, const Transfer& transfer) {
  reapi::BatchUpdateBlobsRequest request;
  request.set_instance_name(connection_.settings().instance);
  for (const BlobId& id : transfer.ids) {
    GPUCC_ASSIGN(std::string bytes, blobs.all.at(id).Read());
    reapi::BatchUpdateBlobsRequest::Request& entry = *request.add_requests();
    id.CopyTo(entry.mutable_digest());
    entry.set_data(compresses_batches_ ? Compress(bytes) : std::move(bytes));
    if (compresses_batches_) entry.set_compressor(reapi::ZSTD);
  }
  return connection_.Call(caller, transfer.bytes, [&](grpc::ClientContext& context) {
    reapi::BatchUpdateBlobsResponse response;
    grpc::Status status = reapi::ContentAddressableStorage::Stub(connection_.channel())
                              .BatchUpdateBlobs(&context, request, &response);
    for (const auto& entry : response.responses()) {
      if (status.ok()) status = AsGrpcStatus(entry.status());
    }
    return status;
  });
}

Status Storage::WriteStream(const Caller& caller, const BlobId& id, const Blob& blob) {
  GPUCC_ASSIGN(std::string bytes, blob.Read());
  if (compresses_streams_) bytes = Compress(bytes);
  return connection_.Call(caller, bytes.size(), [&](grpc::ClientContext& context) {
    bytestream::WriteResponse response;
    bytestream::ByteStream::Stub stub(connection_.channel());
    const auto writer = stub.Write(&context, &response);
    bytestream::WriteRequest request;
    request.set_resource_name(ResourceName(id, Concat("uploads/", NewUuid(), "/")));
    // The server ends the stream early if the blob has arrived from elsewhere.
    for (size_t offset = 0; offset < bytes.size(); offset += kChunkBytes) {
      request.set_write_offset(static_cast<int64_t>(offset));
      request.set_data(bytes.substr(offset, kChunkBytes));
      request.set_finish_write(offset + kChunkBytes >= bytes.size());
      if (!writer->Write(request)) break;
      connection_.NoteSignOfLife();
    }
    writer->WritesDone();
    grpc::Status status = writer->Finish();
    const bool is_whole =
        llvm::is_contained({std::ssize(bytes), static_cast<ptrdiff_t>(id.size), ptrdiff_t{-1}},
                           response.committed_size());
    return !status.ok() || is_whole ? status : grpc::Status(grpc::ABORTED, "an upload was cut off");
  });
}

Status Storage::ReadBatch(const Caller& caller, const Transfer& transfer,
                          std::map<BlobId, std::string>& found) {
  reapi::BatchReadBlobsRequest request;
  request.set_instance_name(connection_.settings().instance);
  if (compresses_streams_) request.add_acceptable_compressors(reapi::ZSTD);
  for (const BlobId& id : transfer.ids) id.CopyTo(request.add_digests());
  reapi::BatchReadBlobsResponse response;
  GPUCC_TRY(connection_.Call(caller, transfer.bytes, [&](grpc::ClientContext& context) {
    grpc::Status status = reapi::ContentAddressableStorage::Stub(connection_.channel())
                              .BatchReadBlobs(&context, request, &response);
    for (const auto& entry : response.responses()) {
      if (status.ok()) status = AsGrpcStatus(entry.status());
    }
    return status;
  }));
  for (const BlobId& id : transfer.ids) {
    const auto entry = llvm::find_if(*response.mutable_responses(),
                                     [&](auto& item) { return BlobId::From(item.digest()) == id; });
    if (entry == response.mutable_responses()->end())
      return absl::NotFoundError("it did not send a blob");
    GPUCC_ASSIGN(found[id], Checked(std::move(*entry->mutable_data()),
                                    entry->compressor() == reapi::ZSTD, id));
  }
  return OkStatus();
}

StatusOr<std::string> Storage::ReadStream(const Caller& caller, const BlobId& id) {
  bytestream::ReadRequest request;
  request.set_resource_name(ResourceName(id, ""));
  std::string bytes;
  GPUCC_TRY(connection_.Call(caller, id.size, [&](grpc::ClientContext& context) {
    bytes.clear();
    bytestream::ByteStream::Stub stub(connection_.channel());
    const auto reader = stub.Read(&context, request);
    for (bytestream::ReadResponse response; reader->Read(&response);) {
      connection_.NoteSignOfLife();
      bytes += response.data();
      if (bytes.size() <= ZSTD_compressBound(id.size) + kChunkBytes) continue;
      context.TryCancel();
      std::ignore = reader->Finish();
      return grpc::Status(grpc::DATA_LOSS, "it sent more than a blob holds");
    }
    return reader->Finish();
  }));
  return Checked(std::move(bytes), compresses_streams_, id);
}

StatusOr<std::map<BlobId, std::string>> Storage::Download(const Caller& caller,
                                                          const std::set<BlobId>& ids) {
  std::map<BlobId, std::string> found;
  for (const BlobId& id : ids) {
    if (id.size > kMaxBlobBytes) return absl::InvalidArgumentError("an output is over 1 GiB");
    found[id];
  }
  for (const Transfer& transfer : Divide(ids)) {
    const Permit permit(transfers_);
    if (transfer.is_stream) {
      GPUCC_ASSIGN(found[transfer.ids[0]], ReadStream(caller, transfer.ids[0]));
    } else {
      GPUCC_TRY(ReadBatch(caller, transfer, found));
    }
  }
  return found;
}

}  // namespace gpucc::proxy
