// Compares fingerprints with the file system, and carries them between machines.

#include "lib/cache/fingerprint.h"
#include "lib/cache/fingerprint_format.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

using namespace fingerprint_format;

constexpr const char* kDamaged = "its record is damaged";

bool IsWhole(const Words& fingerprint) {
  return !fingerprint.empty() && fingerprint.size() % kFields == 0;
}

std::string CheckEntry(StringRef kind, const std::string& path, StringRef recorded,
                       StringRef detail) {
  const std::optional<FileStamp> stamp = StampOf(path);
  if (kind == kPlace) {
    return TypeOf(stamp) == detail ? "" : path + (stamp ? " appeared" : " is gone");
  }
  if (stamp.value_or(FileStamp{}).ToString() == recorded) return "";
  if (kind == kFolder) {
    for (const StringRef name : llvm::split(detail, '/')) {
      if (const std::string now = JoinPath(path, name); Exists(now)) return now + " appeared";
    }
    return "";
  }
  if (!stamp) return path + " is gone";
  const bool same =
      kind == kFile && stamp->is_regular() && HashText(ReadFile(path).value_or("?")) == detail;
  return same ? "" : path + " changed";
}

}  // namespace

std::string CheckFingerprint(const Words& fingerprint) {
  if (!IsWhole(fingerprint)) return kDamaged;
  for (size_t i = 0; i < fingerprint.size(); i += kFields) {
    std::string change =
        CheckEntry(fingerprint[i], fingerprint[i + 1], fingerprint[i + 2], fingerprint[i + 3]);
    if (!change.empty()) return change;
  }
  return "";
}

StatusOr<Words> ShareFingerprint(Words fingerprint, ToolHashes& tools) {
  if (!IsWhole(fingerprint)) return Error(kDamaged);
  for (size_t i = 0; i < fingerprint.size(); i += kFields) {
    if (fingerprint[i] == kTool) {
      GPUCC_ASSIGN(fingerprint[i + 3], tools.OfTool(fingerprint[i + 1], fingerprint[i + 2]));
    }
    fingerprint[i + 2].clear();
  }
  return fingerprint;
}

StatusOr<Words> AdoptFingerprint(Words shared, ToolHashes& tools) {
  if (!IsWhole(shared)) return Error(kDamaged);
  const int64_t started = FileClockNow();
  for (size_t i = 0; i < shared.size(); i += kFields) {
    const std::string& path = shared[i + 1];
    const std::string& detail = shared[i + 3];
    const FileStamp stamp = StampOf(path).value_or(FileStamp{});
    if (shared[i] == kTool) {
      GPUCC_ASSIGN(const std::string hash, tools.OfTool(path, stamp.ToString()));
      if (hash != detail) return Error(path + " changed");
    } else if (const std::string change = CheckEntry(shared[i], path, "", detail);
               !change.empty()) {
      return Error(change);
    }
    // The stamp was taken before the contents were checked, so a later write will change it. A
    // stamp too recent to guarantee that is left empty, which makes the next check read the file.
    shared[i + 2] = ChangedSince(stamp, started) ? "" : stamp.ToString();
  }
  return shared;
}

}  // namespace gpucc
