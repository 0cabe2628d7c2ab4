#include "lib/cache/uploader_lock.h"

#include <fcntl.h>

#include "llvm/Support/xxhash.h"

namespace gpucc {
namespace {

constexpr int64_t kRunningByte = 0;

struct flock OneByte(int64_t byte, short type) {
  return {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

bool SetLock(const Descriptor& file, int64_t byte, short type) {
  struct flock lock = OneByte(byte, type);
  return fcntl(file.get(), F_OFD_SETLK, &lock) == 0;
}

}  // namespace

StatusOr<UploaderLock> UploaderLock::Open(const std::string& path, const std::string& destination) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
  if (!file) return FileError("open", path, LastError());
  return UploaderLock(std::move(file), destination);
}

// The byte lies below 2 GiB, which every file system can lock.
UploaderLock::UploaderLock(Descriptor file, const std::string& destination)
    : file_(std::move(file)),
      byte_(1 + static_cast<int64_t>(llvm::xxh3_64bits(destination) % (1 << 30))) {}

StatusOr<bool> UploaderLock::TryToTake() {
  if (SetLock(file_, kRunningByte, F_RDLCK) && SetLock(file_, byte_, F_WRLCK)) return true;
  if (errno == EAGAIN || errno == EACCES) return false;
  return Error("cannot lock a file in the local cache: " + LastError().message());
}

void UploaderLock::Release() { SetLock(file_, byte_, F_UNLCK); }

bool UploaderLock::IsAnyUploaderRunning(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC));
  struct flock lock = OneByte(kRunningByte, F_WRLCK);
  return file && fcntl(file.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

}  // namespace gpucc
