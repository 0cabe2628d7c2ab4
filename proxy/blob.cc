#include "proxy/blob.h"

#include <fcntl.h>
#include <openssl/evp.h>
#include <unistd.h>

namespace gpucc::proxy {
namespace {

constexpr size_t kChunkBytes = 128 << 10;

// OpenSSL's, since it uses the processor's instructions for SHA-256, and LLVM's does not.
class Hasher {
 public:
  Hasher() { EVP_DigestInit(context_.get(), EVP_sha256()); }

  void Add(StringRef bytes) {
    EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size());
    size_ += bytes.size();
  }

  BlobId Finish() {
    std::array<uint8_t, 32> hash{};
    EVP_DigestFinal(context_.get(), hash.data(), nullptr);
    return {llvm::toHex(hash, /*LowerCase=*/true), size_};
  }

 private:
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
  size_t size_ = 0;
};

// The file is not mapped: a compile that has been cancelled may cut it short.
StatusOr<BlobId> HashInChunks(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  Hasher hasher;
  std::string chunk(kChunkBytes, '\0');
  ssize_t size = 0;
  while ((size = read(file.get(), chunk.data(), chunk.size())) > 0)
    hasher.Add(StringRef(chunk).take_front(size));
  if (size < 0) return LocalFailure("an input cannot be read");
  return hasher.Finish();
}

}  // namespace

BlobId BlobId::Of(StringRef bytes) {
  Hasher hasher;
  hasher.Add(bytes);
  return hasher.Finish();
}

BlobId BlobId::From(const build::bazel::remote::execution::v2::Digest& digest) {
  return {digest.hash(), static_cast<size_t>(digest.size_bytes())};
}

void BlobId::CopyTo(build::bazel::remote::execution::v2::Digest* digest) const {
  digest->set_hash(sha256);
  digest->set_size_bytes(static_cast<int64_t>(size));
}

StatusOr<std::string> Blob::Read() const {
  if (path.empty()) return bytes;
  const auto file =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                  /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  if (!file || StampOf(path) != stamp) return LocalFailure("an input changed meanwhile");
  return (*file)->getBuffer().str();
}

BlobId Blobs::Add(std::string bytes) {
  BlobId id = BlobId::Of(bytes);
  all[id] = {std::move(bytes)};
  return id;
}

StatusOr<BlobId> FileHasher::Add(const std::string& path, bool is_tool, Blobs& blobs) {
  const FileStamp stamp = StampOf(path).value_or(FileStamp{});
  BlobId id;
  if (is_tool) {
    const std::scoped_lock lock(mutex_);  // Or every step would hash the tool when a build starts.
    auto& [known_stamp, known_id] = tools_[path];
    if (known_stamp != stamp || known_id.sha256.empty()) {
      GPUCC_ASSIGN(known_id, HashInChunks(path));
      known_stamp = stamp;
    }
    id = known_id;
  } else {
    GPUCC_ASSIGN(id, HashInChunks(path));
  }
  blobs.all[id] = {"", path, stamp, is_tool};
  return id;
}

}  // namespace gpucc::proxy
