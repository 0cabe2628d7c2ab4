#include "lib/cache/stamps.h"

#include <sys/stat.h>
#include <unistd.h>

#include <ctime>
#include <filesystem>

#include "lib/support/paths.h"

namespace gpucc {
namespace {

constexpr int64_t kSecond = 1'000'000'000;
constexpr int kMaxTickMilliseconds = 10;

}  // namespace

int64_t FileClockNow() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return now.tv_sec * kSecond + now.tv_nsec;
}

// A file system that keeps whole seconds may round down by two.
bool ChangedSince(const FileStamp& stamp, int64_t time) {
  return stamp.changed_ns + (stamp.changed_ns % kSecond == 0 ? 2 * kSecond : 0) >= time;
}

int64_t FileClockAfter(const std::string& path) {
  const int64_t written = StampOf(path).value_or(FileStamp{}).changed_ns;
  for (int waits = 0; waits < kMaxTickMilliseconds && FileClockNow() <= written; ++waits)
    usleep(1000);
  return FileClockNow();
}

Status ChangedMeanwhile(const std::string& path) {
  return absl::UnavailableError(Concat(path, " changed during the compile"));
}

bool PathWatch::Changed(const std::string& path) {
  // Bazel's name for the working folder is a link that is made anew for each process.
  if (path.empty() || path == "/" || path == "/proc/self/cwd") return false;
  const auto [entry, is_new] = known_.try_emplace(path);
  if (!is_new) return entry->second;
  const std::string parent = ParentPath(path);
  if (Changed(parent)) return entry->second = true;
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) return false;
  const FileStamp stamp{.modified_ns = status.st_mtim.tv_sec * kSecond + status.st_mtim.tv_nsec,
                        .changed_ns = status.st_ctim.tv_sec * kSecond + status.st_ctim.tv_nsec};
  // Creating a file in a folder sets the folder's mtime and ctime alike, and is harmless. Moving
  // the folder into place sets only its ctime.
  if (S_ISDIR(status.st_mode))
    return entry->second = ChangedSince(stamp, since_) && stamp.changed_ns != stamp.modified_ns;
  if (!S_ISLNK(status.st_mode)) return false;
  std::error_code error;
  const std::string target = std::filesystem::read_symlink(path, error);
  return entry->second = ChangedSince(stamp, since_) || Changed(JoinPath(RealPath(parent), target));
}

std::string StampText(const std::string& path) {
  return StampOf(path).value_or(FileStamp{}).ToString();
}

}  // namespace gpucc
