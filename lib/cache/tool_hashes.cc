#include "lib/cache/tool_hashes.h"

#include <fcntl.h>

#include <chrono>

#include "lib/support/file_lock.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/shared_libraries.h"

namespace gpucc {
namespace {

// This names the running executable even after an upgrade has replaced the file at its path.
constexpr const char* kOwnFile = "/proc/self/exe";
// After this long, a tool is hashed here too: the process that has locked it may be stopped.
constexpr int kWaitMilliseconds = 200;

// A compile already depends on the C library's version through its headers, and machines that
// differ only in its security fixes should share results.
bool IsPartOfCLibrary(StringRef path) {
  return StartsWithAny(FileName(path), {"libc.so", "libm.so", "libdl.so", "libpthread.so",
                                        "librt.so", "libutil.so", "libresolv.so", "ld-linux"});
}

// Changes whenever the loader might find other libraries for the program.
std::string LoaderState(const std::string& program) {
  const std::string search_path = GetEnv("LD_LIBRARY_PATH");
  const std::string folder = ParentPath(RealPath(program));
  Words places = {"/etc/ld.so.cache", folder, folder + "/../lib", folder + "/../lib64"};
  Append(places, Split(search_path, ":;"));
  Words state = {search_path, GetEnv("LD_PRELOAD")};
  for (const std::string& place : places) state.push_back(StampText(place));
  return HashWords(state);
}

// A tool's record holds its hash and the loader's state, then each library and its stamp.
std::optional<std::string> KeptHash(const Store& store, const std::string& key,
                                    StringRef loader_state) {
  const Words kept = store.Load(key).value_or(Words{});
  bool holds = kept.size() >= 2 && kept[1] == loader_state;
  for (size_t i = 2; holds && i + 1 < kept.size(); i += 2)
    holds = StampText(kept[i]) == kept[i + 1];
  return holds ? std::optional(kept[0]) : std::nullopt;
}

}  // namespace

// Not FileClockNow(), which may lag behind the stamp of a file that was written a moment ago.
ToolHashes::ToolHashes(Store& store)
    : store_(store),
      started_(std::chrono::system_clock::now().time_since_epoch() / std::chrono::nanoseconds(1)) {}

StatusOr<std::string> ToolHashes::OfFile(const std::string& path, const FileStamp& stamp) {
  const int64_t now = FileClockNow();
  if (stamp.changed_ns > started_) return ChangedMeanwhile(path);
  const std::string key = HashWords({"contents", stamp.ToString()});
  if (const std::optional<Words> kept = store_.Load(key); kept && kept->size() == 1) {
    return kept->front();
  }
  GPUCC_ASSIGN(std::string hash, HashFile(path));
  if (StampOf(path) != stamp) return ChangedMeanwhile(path);
  if (!ChangedSince(stamp, now)) store_.Save(key, {hash});
  return hash;
}

StatusOr<std::string> ToolHashes::WithLibraries(const std::string& path, const FileStamp& stamp,
                                                IfBusy if_busy) {
  const int64_t now = FileClockNow();
  if (stamp.changed_ns > started_) return ChangedMeanwhile(path);
  const std::string key = HashWords({"tool", path, stamp.ToString(), GetEnv("LD_LIBRARY_PATH")});
  Words record = {"", LoaderState(path)};
  if (std::optional<std::string> hash = KeptHash(store_, key, record[1])) return *std::move(hash);
  const Descriptor tool(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!TryLock(tool, if_busy == kWait ? kWaitMilliseconds : 0) && errno == EWOULDBLOCK &&
      if_busy == kFail)
    return Error("another process is hashing it");
  if (std::optional<std::string> hash = KeptHash(store_, key, record[1])) return *std::move(hash);

  GPUCC_ASSIGN(const Words libraries, SharedLibrariesOf(path));
  Words hashes;
  GPUCC_ASSIGN(hashes.emplace_back(), OfFile(path, stamp));
  bool is_recent = ChangedSince(stamp, now);
  for (const std::string& library : libraries) {
    if (IsPartOfCLibrary(library)) continue;
    const FileStamp library_stamp = StampOf(library).value_or(FileStamp{});
    GPUCC_ASSIGN(hashes.emplace_back(), OfFile(library, library_stamp));
    Append(record, {library, library_stamp.ToString()});
    is_recent |= ChangedSince(library_stamp, now);
  }
  record[0] = HashWords(hashes);
  if (!is_recent) store_.Save(key, record);
  return record[0];
}

StatusOr<std::string> ToolHashes::Of(const std::string& path, IfBusy if_busy) {
  // Held throughout, so that parallel steps do not all hash the one tool.
  const std::scoped_lock lock(mutex_);
  if (const auto known = known_.find(path); known != known_.end()) return known->second.second;
  const FileStamp stamp = StampOf(path).value_or(FileStamp{});
  GPUCC_ASSIGN(std::string hash,
               stamp.is_regular() ? WithLibraries(path, stamp, if_busy) : "no file");
  known_[path] = {stamp, hash};
  return hash;
}

StatusOr<std::string> ToolHashes::OfGpucc() {
  const std::scoped_lock lock(mutex_);
  if (own_hash_.empty()) {
    GPUCC_ASSIGN(own_hash_, OfFile(kOwnFile, StampOf(kOwnFile).value_or(FileStamp{})));
  }
  return own_hash_;
}

Status ToolHashes::CheckUnchanged() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [path, known] : known_) {
    if (StampOf(path).value_or(FileStamp{}) != known.first) return ChangedMeanwhile(path);
  }
  return OkStatus();
}

}  // namespace gpucc
