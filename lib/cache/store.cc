#include "lib/cache/store.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <ctime>
#include <functional>

#include "lib/cache/entry.h"
#include "lib/support/file_lock.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "llvm/Support/Process.h"

namespace gpucc {
namespace {

constexpr size_t kShards = 256;
// A compile that trims looks at about this many entries, which takes some 50 ms.
constexpr size_t kEntriesPerTrim = 10'000;
constexpr size_t kMaxRecordBytes = size_t{2} << 30;
constexpr int64_t kBlockBytes = 4096;
constexpr int64_t kAbandonedSeconds = 3600;
constexpr int kLockMilliseconds = 200;

int64_t DiskBytes(const std::optional<FileStamp>& stamp) {
  return stamp ? static_cast<int64_t>(llvm::alignTo(stamp->size, kBlockBytes)) : 0;
}

bool IsHex(StringRef name, size_t length) {
  return name.size() == length && name.find_first_not_of("0123456789abcdef") == StringRef::npos;
}

std::string ShardName(size_t index) { return llvm::utohexstr(index % kShards, true, 2); }

Counters ParseCounters(const std::string& path) {
  Counters counters;
  for (const std::string& line : Split(ReadFile(path).value_or(""), "\n")) {
    const auto [value, name] = StringRef(line).split(' ');
    if (int64_t number = 0; llvm::to_integer(value, number, 10)) counters[name.str()] = number;
  }
  return counters;
}

void EditCounters(const std::string& path, const std::function<void(Counters&)>& edit) {
  const Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!TryLock(file, kLockMilliseconds)) return;
  Counters counters = ParseCounters(path);
  edit(counters);
  std::string text;
  for (const auto& [name, value] : counters) text += Concat(value, " ", name, "\n");
  if (WriteAll(file.get(), text))
    std::ignore = ftruncate(file.get(), static_cast<off_t>(text.size()));
}

struct Entry {
  FileStamp stamp;
  std::string path;
  std::string counters;  // The file in which its size is counted. None for a large file.
};

// Appends the shard's entries. Also removes temporary files that are old enough to have been left
// by a killed process, or all temporary files if `clears` is set.
void ListEntries(const std::string& shard, const std::string& counters, bool clears,
                 std::vector<Entry>& entries) {
  for (const std::string& name : ListDirectory(shard)) {
    const std::string path = JoinPath(shard, name);
    const std::optional<FileStamp> stamp = StampOf(path);
    if (!stamp) continue;
    if (IsHex(name, kDigestLength) && (counters.empty() || name.starts_with(FileName(shard)))) {
      entries.push_back({*stamp, path, counters});
    } else if (name.starts_with(".gpucc-") &&
               (clears ||
                stamp->modified_ns / 1'000'000'000 + kAbandonedSeconds < std::time(nullptr))) {
      RemoveRegularFile(path);
    }
  }
}

int64_t TotalBytes(ArrayRef<Entry> entries) {
  int64_t total = 0;
  for (const Entry& entry : entries) total += DiskBytes(entry.stamp);
  return total;
}

void SortOldestFirst(std::vector<Entry>& entries) {
  std::ranges::sort(entries, {}, [](const Entry& entry) { return entry.stamp.modified_ns; });
}

// Removes the least recently used of the large files until the rest fit in `goal`, and also those
// that were last used before `time`. Gives the size of the rest.
int64_t ShrinkLargeFiles(const std::string& folder, uint64_t goal, int64_t time = 0) {
  std::vector<Entry> files;
  ListEntries(folder, "", goal == 0, files);
  SortOldestFirst(files);
  int64_t total = TotalBytes(files);
  for (const Entry& file : files) {
    if (goal != 0 && std::cmp_less_equal(total, goal) && file.stamp.modified_ns >= time) break;
    RemoveRegularFile(file.path);
    total -= DiskBytes(file.stamp);
  }
  return total;
}

}  // namespace

Store::Store(const std::string& folder, uint64_t max_bytes)
    : folder_(folder), max_bytes_(max_bytes) {}

bool Store::Prepare() const { return CreateDirectories(folder_ + "/v2").ok(); }

std::string Store::ShardOf(StringRef key) const {
  return Concat(folder_, "/v2/", key.take_front(2));
}

std::optional<Words> Store::Load(const std::string& key) const {
  if (!IsHex(key, kDigestLength)) return std::nullopt;
  const std::string path = JoinPath(ShardOf(key), key);
  const FileStamp stamp = StampOf(path).value_or(FileStamp{});
  if (!stamp.is_regular() || stamp.size > kMaxRecordBytes) return std::nullopt;
  std::optional<Words> record = DecodeEntry(key, ReadFile(path).value_or(""), kMaxRecordBytes);
  if (record) utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
  return record;
}

void Store::Save(const std::string& key, ArrayRef<std::string> record) {
  const std::string shard = ShardOf(key);
  if (folder_.empty() || !CreateDirectories(shard).ok() || access(shard.c_str(), W_OK) != 0) return;
  const std::optional<std::string> entry = EncodeEntry(key, record, kMaxRecordBytes);
  const std::string path = JoinPath(shard, key);
  const int64_t before = DiskBytes(StampOf(path));
  if (!entry || !WriteFileAtomically(path, *entry).ok()) return;
  // Counted at once, so that a process that is killed later has not hidden any growth.
  const int64_t growth = DiskBytes(StampOf(path)) - before;
  if (growth == 0) return;
  EditCounters(shard + "/counters", [&](Counters& counters) {
    counters[kSizeCounter] += growth;
    if (std::cmp_greater(counters[kSizeCounter], max_bytes_ / kShards / 2)) may_be_full_ = true;
  });
}

std::optional<std::string> Store::LoadBlob(const std::string& digest) const {
  std::optional<Words> record = Load(digest);
  return record && record->size() == 1 ? std::optional(std::move(record->front())) : std::nullopt;
}

std::string Store::SaveBlob(const std::string& bytes) {
  // Records and blobs share one space of keys. The second hash keeps a file with crafted contents
  // from getting the key of a record.
  std::string digest = HashWords({"blob", HashText(bytes)});
  if (!Load(digest)) Save(digest, bytes);
  return digest;
}

void Store::TrimLargeFiles() {
  ShrinkLargeFiles(LargeFolder(), max_large_bytes());
  may_be_full_ = true;
}

void Store::Commit(const Counters& changes) {
  // The statistics are spread over some shards, so that compiles seldom wait for each other.
  if (const std::string shard = ShardOf(ShardName(getpid() % 16)); CreateDirectories(shard).ok()) {
    EditCounters(shard + "/counters", [&](Counters& counters) {
      for (const auto& [name, value] : changes) counters[name] += value;
    });
  }
  // A tenth below the bound, so that the next few compiles need not trim again.
  if (may_be_full_ && std::cmp_greater(ReadCounters()[kSizeCounter], max_bytes_))
    Shrink(max_bytes_ / 10 * 9, kEntriesPerTrim);
}

Words Store::CounterFiles() const {
  Words paths = {folder_ + "/v1/counters"};
  for (size_t i = 0; i < kShards; ++i) paths.push_back(ShardOf(ShardName(i)) + "/counters");
  std::erase_if(paths, std::not_fn(IsRegularFile));
  return paths;
}

Counters Store::ReadCounters() const {
  Counters totals;
  for (const std::string& path : CounterFiles()) {
    for (const auto& [name, value] : ParseCounters(path)) totals[name] += value;
  }
  std::vector<Entry> large;
  ListEntries(LargeFolder(), "", false, large);
  if (!large.empty()) totals[kSizeCounter] += TotalBytes(large);
  return totals;
}

void Store::Trim() { Shrink(max_bytes_, SIZE_MAX); }

void Store::Clear() {
  Shrink(0, SIZE_MAX);
  ZeroStatistics();
}

void Store::ZeroStatistics() {
  for (const std::string& path : CounterFiles()) {
    EditCounters(path, [](Counters& counters) {
      std::erase_if(counters, [](const auto& entry) { return entry.first != kSizeCounter; });
    });
  }
}

// Keys are spread evenly over the shards, so the oldest entries of a few shards are a fair sample
// of the oldest of all.
void Store::Shrink(uint64_t goal, size_t max_entries) {
  const int64_t large = ShrinkLargeFiles(LargeFolder(), std::min(goal, max_large_bytes()));
  const int64_t total = ReadCounters()[kSizeCounter];
  const std::string old_counters = folder_ + "/v1/counters";
  std::map<std::string, int64_t> counted = {
      {old_counters, ParseCounters(old_counters)[kSizeCounter]}};
  std::vector<Entry> entries;
  size_t shards = 0;
  for (const size_t first = llvm::sys::Process::GetRandomNumber();
       shards < kShards && entries.size() < max_entries; ++shards) {
    const std::string name = ShardName(first + shards);
    const std::string counters = ShardOf(name) + "/counters";
    counted[counters] = ParseCounters(counters)[kSizeCounter];
    ListEntries(ShardOf(name), counters, goal == 0, entries);
    ListEntries(Concat(folder_, "/v1/", name), old_counters, goal == 0, entries);
  }
  int64_t excess = TotalBytes(entries) - static_cast<int64_t>((goal - large) / kShards * shards);
  if (shards < kShards) excess = std::max(excess, total - static_cast<int64_t>(max_bytes_));

  SortOldestFirst(entries);
  int64_t newest_removed = 0;
  std::map<std::string, int64_t> left;
  // Format 1 keeps one size for all its shards. A scan of only some shards cannot recount that, so
  // what is removed is subtracted from the old figure.
  if (shards < kShards) left[old_counters] = counted[old_counters];
  for (const auto& [stamp, path, counters] : entries) {
    if (shards == kShards || counters != old_counters) left[counters] += DiskBytes(stamp);
    if (goal != 0 && excess <= 0) continue;
    RemoveRegularFile(path);
    excess -= DiskBytes(stamp);
    left[counters] -= DiskBytes(stamp);
    newest_removed = stamp.modified_ns;
  }
  ShrinkLargeFiles(LargeFolder(), max_large_bytes(), newest_removed);
  for (const auto& entry : counted) {
    EditCounters(entry.first, [&](Counters& counters) {
      const int64_t added_meanwhile = std::max<int64_t>(0, counters[kSizeCounter] - entry.second);
      counters[kSizeCounter] = std::max<int64_t>(0, left[entry.first]) + added_meanwhile;
    });
  }
}

}  // namespace gpucc
