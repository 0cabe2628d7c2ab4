#include "lib/warm/history.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>

#include "lib/cache/stamps.h"
#include "lib/support/file_lock.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "llvm/Support/FileSystem.h"

namespace gpucc::warm {
namespace {

using namespace std::chrono_literals;

constexpr StringRef kRunPrefix = "run-";
constexpr size_t kMaxRuns = 64;
constexpr size_t kMaxFamilies = 256;
// A run that shows no progress for this long has been stopped, as by Ctrl-Z.
constexpr auto kStoppedAfter = 10s;
constexpr int kLockMilliseconds = 1000;

using Progress = uint64_t;

// Nothing if the run has ended or is stopped.
std::optional<Progress> ProgressOf(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  const auto idle =
      std::chrono::nanoseconds(FileClockNow() - StampOf(path).value_or(FileStamp{}).modified_ns);
  Progress progress = 0;
  if (!file || flock(file.get(), LOCK_SH | LOCK_NB) == 0 || abs(idle) > kStoppedAfter ||
      pread(file.get(), &progress, sizeof(progress), 0) != sizeof(progress))
    return std::nullopt;
  return progress;
}

}  // namespace

std::string WarmFolder(const std::string& cache_dir) {
  return JoinPath(RealPath(cache_dir), "warm");
}

void ForgetFamilies(const std::string& cache_dir, size_t kept) {
  std::multimap<int64_t, std::string> by_time;
  for (const std::string& path : PathsIn(WarmFolder(cache_dir))) {
    const std::string name = FileName(path);
    if (name.size() == kDigestLength && llvm::all_of(name, llvm::isHexDigit))
      by_time.emplace(StampOf(path).value_or(FileStamp{}).modified_ns, path);
  }
  for (; by_time.size() > kept; by_time.erase(by_time.begin()))
    std::ignore = llvm::sys::fs::remove_directories(by_time.begin()->second);
}

StatusOr<History> History::Join(const std::string& cache_dir, ArrayRef<Boundary> boundaries) {
  History history;
  history.folder_ = JoinPath(WarmFolder(cache_dir), boundaries[0].digest);
  if (!Exists(history.folder_)) ForgetFamilies(cache_dir, kMaxFamilies);
  for (const Boundary& boundary : boundaries.drop_front()) history.digests_ += boundary.digest;
  bool is_written = CreateDirectories(history.folder_).ok();
  history.lock_ = Descriptor(open(history.folder_.c_str(), O_RDONLY | O_CLOEXEC));
  history.Exclusively([&] {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    history.name_ = Concat(kRunPrefix, std::chrono::nanoseconds(now).count(), "-", RandomName());
    const std::string path = JoinPath(history.folder_, history.name_);
    history.file_ = Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    is_written &=
        TryLock(history.file_) &&
        WriteAll(history.file_.get(), std::string(sizeof(Progress), '\0') + history.digests_);
    auto& runs = history.shared_depths_;
    for (; runs.size() >= kMaxRuns; runs.erase(runs.begin()))
      RemoveRegularFile(JoinPath(history.folder_, runs.begin()->first));
  });
  if (!is_written) return Error("the cache cannot be written");
  return history;
}

void History::ReadNewRuns() {
  for (const std::string& name : ListDirectory(folder_)) {
    if (!name.starts_with(kRunPrefix) || name == name_ || shared_depths_.contains(name)) continue;
    const std::string file = ReadFile(JoinPath(folder_, name)).value_or("");
    const StringRef digests = StringRef(file).substr(sizeof(Progress));
    const auto same = std::ranges::mismatch(digests_, digests).in1 - digests_.begin();
    shared_depths_[name] = same / kDigestLength;
  }
}

void History::Exclusively(llvm::function_ref<void()> decide) {
  // The holder may have been stopped. Going on without the lock risks only a missed chance.
  if (!TryLock(lock_, kLockMilliseconds)) lock_ = Descriptor();
  ReadNewRuns();
  decide();
  flock(lock_.get(), LOCK_UN);
}

size_t History::Sharers(size_t index) const {
  return llvm::count_if(shared_depths_, [&](const auto& run) { return run.second >= index; });
}

bool History::IsBranchPoint(size_t index) const { return Sharers(index) > Sharers(index + 1); }

size_t History::DeepestToCome() const {
  size_t deepest = 0;
  for (const auto& [name, depth] : shared_depths_) {
    if (name < name_ && depth > deepest &&
        ProgressOf(JoinPath(folder_, name)).value_or(depth) < depth)
      deepest = depth;
  }
  return deepest;
}

void History::SetProgress(size_t index) {
  const Progress progress = index;
  if (pwrite(file_.get(), &progress, sizeof(progress), 0) < 0) Leave();
}

}  // namespace gpucc::warm
