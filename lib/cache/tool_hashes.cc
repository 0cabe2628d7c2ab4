#include "lib/cache/tool_hashes.h"

#include <chrono>

#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/shared_libraries.h"

namespace gpucc {
namespace {

// A compile already depends on the C library's version through its headers, and machines that
// differ only in its security fixes should share results.
bool IsPartOfCLibrary(StringRef path) {
  return StartsWithAny(FileName(path), {"libc.so", "libm.so", "libdl.so", "libpthread.so",
                                        "librt.so", "libutil.so", "libresolv.so", "ld-linux"});
}

}  // namespace

// Not FileClockNow(), which may lag behind the stamp of a file that was written a moment ago.
ToolHashes::ToolHashes(Store& store)
    : store_(store),
      started_(std::chrono::system_clock::now().time_since_epoch() / std::chrono::nanoseconds(1)) {}

StatusOr<std::string> ToolHashes::OfFile(const std::string& path) {
  const int64_t now = FileClockNow();
  const std::optional<FileStamp> stamp = StampOf(path);
  if (!stamp || !stamp->is_regular()) return "no file";
  if (stamp->changed_ns > started_) return ChangedMeanwhile(path);

  const std::string key = HashWords({"contents", path, stamp->ToString()});
  if (const std::optional<Words> kept = store_.Load(key); kept && kept->size() == 1) {
    return kept->front();
  }
  GPUCC_ASSIGN(std::string hash, HashFile(path));
  if (StampOf(path) != stamp) return ChangedMeanwhile(path);
  if (!ChangedSince(*stamp, now)) store_.Save(key, {hash});
  return hash;
}

StatusOr<std::string> ToolHashes::OfTool(const std::string& path, const std::string& stamp) {
  // Held throughout, so that parallel steps do not all hash the one tool.
  const std::scoped_lock lock(mutex_);
  if (StampText(path) != stamp) return ChangedMeanwhile(path);
  const std::string name = HashWords({path, stamp});
  if (const auto known = known_.find(name); known != known_.end()) return known->second;

  GPUCC_ASSIGN(const Words libraries, LibrariesOf(path, stamp));
  Words hashes;
  GPUCC_ASSIGN(hashes.emplace_back(), OfFile(path));
  for (const std::string& library : libraries) {
    if (IsPartOfCLibrary(library)) continue;
    GPUCC_ASSIGN(hashes.emplace_back(), OfFile(library));
  }
  if (StampText(path) != stamp) return ChangedMeanwhile(path);
  return known_[name] = HashWords(hashes);
}

// The list is kept for as long as the places where the loader looks stay as they are.
StatusOr<Words> ToolHashes::LibrariesOf(const std::string& path, const std::string& stamp) {
  const std::string search_path = GetEnv("LD_LIBRARY_PATH");
  const std::string folder = ParentPath(RealPath(path));
  Words places = {"/etc/ld.so.cache", folder, folder + "/../lib", folder + "/../lib64"};
  Append(places, Split(search_path, ":;"));
  Words properties = {"libraries", path, stamp, search_path, GetEnv("LD_PRELOAD")};
  for (const std::string& place : places) properties.push_back(StampText(place));

  const std::string key = HashWords(properties);
  if (std::optional<Words> kept = store_.Load(key)) return *std::move(kept);
  GPUCC_ASSIGN(Words libraries, SharedLibrariesOf(path));
  store_.Save(key, libraries);
  return libraries;
}

}  // namespace gpucc
