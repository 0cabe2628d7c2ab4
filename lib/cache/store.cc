#include "lib/cache/store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <ctime>
#include <functional>

#include "lib/cache/entry.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

constexpr StringRef kFormatFolder = "v1";
constexpr size_t kMaxRecordBytes = size_t{2} << 30;
constexpr int64_t kBlockBytes = 4096;
constexpr int64_t kAbandonedSeconds = 3600;
constexpr int kLockTries = 200;  // A millisecond apart: a stopped process must not stall a build.

int64_t DiskBytes(const std::optional<FileStamp>& stamp) {
  return stamp ? static_cast<int64_t>(llvm::alignTo(stamp->size, kBlockBytes)) : 0;
}

bool IsHex(StringRef name, size_t length) {
  return name.size() == length && name.find_first_not_of("0123456789abcdef") == StringRef::npos;
}

Descriptor Lock(const std::string& path, int tries) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  while (file && flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK || --tries == 0) return Descriptor();
    usleep(1000);
  }
  return file;
}

Counters ParseCounters(const std::string& path) {
  Counters counters;
  for (const std::string& line : Split(ReadFile(path).value_or(""), "\n")) {
    const auto [value, name] = StringRef(line).split(' ');
    if (int64_t number = 0; llvm::to_integer(value, number, 10)) counters[name.str()] = number;
  }
  return counters;
}

// Gives the counters as they were left.
Counters EditCounters(const std::string& path, const std::function<void(Counters&)>& edit) {
  const Descriptor file = Lock(path, kLockTries);
  if (!file) return {};
  Counters counters = ParseCounters(path);
  edit(counters);
  std::string text;
  for (const auto& [name, value] : counters) text += Concat(value, " ", name, "\n");
  if (!WriteAll(file.get(), text) || ftruncate(file.get(), static_cast<off_t>(text.size())) != 0)
    return {};
  return counters;
}

}  // namespace

Store::Store(const std::string& folder, uint64_t max_bytes)
    : root_(JoinPath(folder, kFormatFolder)), max_bytes_(max_bytes) {}

bool Store::Prepare() const { return IsDirectory(root_) || CreateDirectories(root_).ok(); }

std::string Store::PathOf(const std::string& key) const {
  return Concat(root_, "/", key.substr(0, 2), "/", key);
}

std::optional<Words> Store::Load(const std::string& key) const {
  const std::string path = PathOf(key);
  if (!IsHex(key, kDigestLength)) return std::nullopt;
  const FileStamp stamp = StampOf(path).value_or(FileStamp{});
  if (!stamp.is_regular() || stamp.size > kMaxRecordBytes) return std::nullopt;
  std::optional<Words> record = DecodeEntry(key, ReadFile(path).value_or(""), kMaxRecordBytes);
  if (record) utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
  return record;
}

void Store::Save(const std::string& key, ArrayRef<std::string> record) {
  const std::string path = PathOf(key);
  if (!CreateDirectories(ParentPath(path)).ok() || access(ParentPath(path).c_str(), W_OK) != 0)
    return;
  const std::optional<std::string> entry = EncodeEntry(key, record, kMaxRecordBytes);
  if (!entry) return;
  const int64_t before = DiskBytes(StampOf(path));
  if (!WriteFileAtomically(path, *entry).ok()) return;
  // Counted at once, so that a process that is killed later has not hidden any growth.
  const int64_t growth = DiskBytes(StampOf(path)) - before;
  EditCounters(root_ + "/counters", [&](Counters& counters) { counters[kSizeCounter] += growth; });
}

void Store::Commit(Counters changes) {
  Counters totals = EditCounters(root_ + "/counters", [&](Counters& counters) {
    for (const auto& [name, value] : changes) counters[name] += value;
  });
  // A tenth below the bound, so that the next few compiles need not scan the cache again.
  if (std::cmp_greater(totals[kSizeCounter], max_bytes_)) Shrink(max_bytes_ / 10 * 9);
}

Counters Store::ReadCounters() const { return ParseCounters(root_ + "/counters"); }

void Store::Trim() { Shrink(max_bytes_); }

void Store::Clear() {
  Shrink(0);
  EditCounters(root_ + "/counters", [](Counters& counters) {
    std::erase_if(counters, [](const auto& entry) { return entry.first != kSizeCounter; });
  });
}

void Store::Shrink(uint64_t goal) {
  const Descriptor only_trimmer = Lock(root_ + "/trim.lock", goal == 0 ? kLockTries : 1);
  if (!only_trimmer && goal != 0) return;
  const int64_t counted_before = ReadCounters()[kSizeCounter];

  std::vector<std::pair<FileStamp, std::string>> entries;
  int64_t total = 0;
  for (const std::string& folder : ListDirectory(root_)) {
    if (!IsHex(folder, 2)) continue;
    for (const std::string& name : ListDirectory(JoinPath(root_, folder))) {
      const std::string path = Concat(root_, "/", folder, "/", name);
      const std::optional<FileStamp> stamp = StampOf(path);
      if (!stamp) continue;
      if (IsHex(name, kDigestLength) && name.starts_with(folder)) {
        entries.emplace_back(*stamp, path);
        total += DiskBytes(stamp);
      } else if (name.starts_with(".gpucc-") &&
                 (goal == 0 ||
                  stamp->modified_ns / 1'000'000'000 + kAbandonedSeconds < std::time(nullptr))) {
        RemoveRegularFile(path);  // Half written by a process that was killed.
      }
    }
  }
  llvm::sort(entries, [](auto& a, auto& b) { return a.first.modified_ns < b.first.modified_ns; });
  for (const auto& [stamp, path] : entries) {
    if (goal != 0 && std::cmp_less_equal(total, goal)) break;
    RemoveRegularFile(path);
    total -= DiskBytes(stamp);
  }
  EditCounters(root_ + "/counters", [&](Counters& counters) {
    counters[kSizeCounter] = total + std::max<int64_t>(0, counters[kSizeCounter] - counted_before);
  });
}

}  // namespace gpucc
