#include "lib/support/temp_dir.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <filesystem>

#include "lib/support/environment.h"
#include "lib/support/file_lock.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

constexpr StringRef kPattern = "gpucc-XXXXXX";
// Only a folder that holds this is taken for one of gpucc's.
constexpr StringRef kLockName = ".gpucc-in-use";
// The tools that a killed gpucc had started may still be at work for a while.
constexpr time_t kAbandonedSeconds = 3600;
// Bounds the search for abandoned folders, which would otherwise slow every compile in a full /tmp.
constexpr int kMaxEntriesRead = 4096;

Descriptor Lock(const std::string& folder, int flags) {
  Descriptor file(
      open(JoinPath(folder, kLockName).c_str(), flags | O_RDWR | O_CLOEXEC | O_NOFOLLOW, 0600));
  return TryLock(file) ? std::move(file) : Descriptor();
}

void RemoveTree(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

bool IsAbandoned(const std::string& path) {
  const std::string name = FileName(path);
  struct stat info{};
  return name.size() == kPattern.size() && name.starts_with(kPattern.rtrim('X')) &&
         lstat(path.c_str(), &info) == 0 && S_ISDIR(info.st_mode) && (info.st_mode & 077) == 0 &&
         info.st_uid == geteuid() && info.st_mtime + kAbandonedSeconds < std::time(nullptr) &&
         Lock(path, 0);
}

}  // namespace

TempDir::TempDir(std::string path) : path_(std::move(path)), in_use_(Lock(path_, O_CREAT)) {
  if (!in_use_) RemoveRegularFile(JoinPath(path_, kLockName));
}

StatusOr<TempDir> TempDir::Create() {
  for (const std::string& parent : Words{GetEnv("TMPDIR"), "/tmp", "/var/tmp", "/dev/shm"}) {
    if (parent.empty()) continue;
    // Resolved, because a compiler may print the resolved name and gpucc must recognise it.
    std::string path = JoinPath(RealPath(parent), kPattern);
    if (IsPlainWord(path) && mkdtemp(path.data()) != nullptr) return TempDir(std::move(path));
  }
  return Error("cannot create a temporary folder",
               {.hint = "set TMPDIR to a writable folder named with letters and digits"});
}

TempDir::~TempDir() {
  in_use_ = Descriptor();  // NFS cannot remove a file that is open.
  if (!path_.empty()) RemoveTree(path_);
}

void RemoveAbandonedTempDirs(const std::string& parent) {
  std::error_code error;
  std::filesystem::directory_iterator entry(parent, error);
  for (int count = 0; !error && entry != end(entry) && count < kMaxEntriesRead; ++count) {
    if (IsAbandoned(entry->path())) RemoveTree(entry->path());
    entry.increment(error);
  }
}

}  // namespace gpucc
