// Entries in a folder that several users or machines share, one file each: FOLDER/ab/ab...
//
// Files and subfolders appear by rename, complete and with their final permissions, so no lock is
// needed. The top folder is never created: where it is missing, a share is probably not mounted.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <ctime>

#include "lib/cache/remote_backend.h"
#include "lib/support/abandonable.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// A hit renews an entry's modification time, by which old entries are expired, but only this often.
constexpr int64_t kRenewalSeconds = 3600;

StatusOr<struct stat> InspectTop(const std::string& top) {
  struct stat info{};
  if (stat(top.c_str(), &info) != 0) {
    return errno == ENOENT ? Error("the folder does not exist; create or mount it")
                           : FileError("use", top, LastError());
  }
  if (!S_ISDIR(info.st_mode)) return Error("it is not a folder");
  return info;
}

// The entry's size.
StatusOr<size_t> FindEntry(const std::string& top, const std::string& path, bool renews) {
  struct stat info{};
  if (lstat(path.c_str(), &info) != 0) {
    const std::error_code error = LastError();
    GPUCC_TRY(InspectTop(top).status());
    // NFS says ESTALE of a file that another machine has just replaced or removed.
    const bool is_missing = error.value() == ENOENT || error.value() == ESTALE;
    return is_missing ? NotThere() : FileError("read", path, error);
  }
  if (!S_ISREG(info.st_mode) || std::cmp_greater(info.st_size, kMaxRemoteRecordBytes))
    return Damaged();
  if (renews && info.st_mtime + kRenewalSeconds < std::time(nullptr))
    utimensat(AT_FDCWD, path.c_str(), nullptr, AT_SYMLINK_NOFOLLOW);
  return info.st_size;
}

StatusOr<std::string> ReadEntry(const std::string& path) {
  StatusOr<std::string> entry = ReadFile(path);
  if (entry.ok()) return entry;
  entry = ReadFile(path);  // It may have been replaced or expired while it was read.
  return entry.ok() || Exists(path) ? entry : NotThere();
}

// Gives a new file or subfolder the top folder's owner, group and permissions, whatever the user's
// umask, as far as the user and the file system allow. Only root may change the owner.
void Imitate(const struct stat& top, int fd, mode_t bits) {
  if (fchown(fd, top.st_uid, top.st_gid) != 0)
    std::ignore = fchown(fd, static_cast<uid_t>(-1), top.st_gid);
  fchmod(fd, top.st_mode & bits);
}

std::string TemporaryBeside(const std::string& path) {
  return JoinPath(ParentPath(path), ".gpucc-" + RandomName());
}

// The sticky bit is not copied: it would keep users from adding to each other's manifests.
std::error_code MakeSubfolder(const struct stat& top, const std::string& path) {
  if (IsDirectory(path)) return {};
  const std::string temporary = TemporaryBeside(path);
  if (mkdir(temporary.c_str(), 0777) != 0) return LastError();
  const Descriptor folder(open(temporary.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  Imitate(top, folder.get(), S_ISGID | 0777);
  if (std::rename(temporary.c_str(), path.c_str()) == 0) return {};
  const std::error_code error = LastError();
  rmdir(temporary.c_str());
  return IsDirectory(path) ? std::error_code() : error;  // Another writer may have been quicker.
}

std::error_code ReplaceFile(const struct stat& top, const std::string& path, StringRef entry) {
  const std::string temporary = TemporaryBeside(path);
  const int fd = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (fd < 0) return LastError();
  Imitate(top, fd, 0666);
  std::error_code error = WriteAll(fd, entry) ? std::error_code() : LastError();
  if (close(fd) != 0 && !error) error = LastError();  // NFS reports a full disk only here.
  if (!error && std::rename(temporary.c_str(), path.c_str()) != 0) error = LastError();
  if (error) unlink(temporary.c_str());
  return error;
}

Status WriteEntry(const std::string& top, const std::string& path, StringRef entry) {
  GPUCC_ASSIGN(const struct stat model, InspectTop(top));
  std::error_code error = MakeSubfolder(model, ParentPath(path));
  if (!error) error = ReplaceFile(model, path, entry);
  if (!error) return OkStatus();
  const Status failure = FileError("write in", top, error);
  if (error.value() == EACCES || error.value() == EROFS)
    return Error(Concat(Message(failure), "; if that is intended, set remote-cache-read-only"));
  return error.value() == EFBIG || error.value() == EISDIR ? Refused(failure) : failure;
}

class FolderBackend : public RemoteBackend {
 public:
  explicit FolderBackend(const RemoteCacheSettings& settings)
      : top_(StringRef(settings.url).split("://").second),
        is_read_only_(settings.read_only),
        timeout_seconds_(settings.timeout_seconds) {}

  StatusOr<std::string> Get(const std::string& key, const std::atomic<bool>& /*cancel*/) override {
    const std::string path = JoinPath(top_, EntryPath(key));
    GPUCC_ASSIGN(const size_t size,
                 InTime(0, std::bind_front(FindEntry, top_, path, !is_read_only_)));
    return InTime(size, std::bind_front(ReadEntry, path));
  }

  Status Put(const std::string& key, StringRef entry) override {
    const std::string path = JoinPath(top_, EntryPath(key));
    return InTime(entry.size(), std::bind_front(WriteEntry, top_, path, entry.str()));
  }

 private:
  // Gives up on a call that moves `bytes` when a request to a server would time out. A network file
  // system whose server is gone blocks its callers for as long as that lasts.
  template <typename Call>
  std::invoke_result_t<Call> InTime(size_t bytes, Call call) const {
    const std::chrono::duration<double> allowed(timeout_seconds_ + static_cast<double>(bytes) /
                                                                       kSlowestBytesPerSecond);
    const auto deadline = std::chrono::steady_clock::now() + allowed;
    const auto result = std::make_shared<std::invoke_result_t<Call>>();
    if (!RunAbandonably([result, call = std::move(call)](const auto&) { *result = call(); },
                        [&] { return std::chrono::steady_clock::now() > deadline; })) {
      return Error("it timed out");
    }
    return std::move(*result);
  }

  std::string top_;
  bool is_read_only_;
  double timeout_seconds_;
};

}  // namespace

std::unique_ptr<RemoteBackend> MakeFolderBackend(const RemoteCacheSettings& settings) {
  return std::make_unique<FolderBackend>(settings);
}

}  // namespace gpucc
