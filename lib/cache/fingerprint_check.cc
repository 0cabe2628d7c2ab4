// Compares fingerprints with the file system, and prepares them for storing.

#include "lib/cache/fingerprint.h"
#include "lib/cache/fingerprint_format.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

using namespace fingerprint_format;

// Listing a folder costs about as much as looking up one name for each this many bytes of its size.
constexpr uint64_t kFolderBytesPerLookup = 256;

// The first of the `names`, which are joined by slashes, that is in the folder now. Else empty.
StringRef FirstPresent(const std::string& folder, const FileStamp& stamp, StringRef names) {
  const bool lists = names.count('/') * kFolderBytesPerLookup > stamp.size;
  const Words listing = lists ? ListDirectory(folder) : Words{};
  for (const StringRef name : llvm::split(names, '/')) {
    const bool may_exist =
        listing.empty() || std::ranges::binary_search(listing, std::string_view(name));
    if (may_exist && Exists(JoinPath(folder, name))) return name;
  }
  return "";
}

Miss HeaderAppeared(const std::string& path) { return {"a header appeared", path + " appeared"}; }
Miss HeaderIsGone(const std::string& path) { return {"a header is gone", path + " is gone"}; }

// For an entry whose stamp does not vouch for it.
std::optional<Miss> CheckContents(StringRef kind, const std::string& path,
                                  const std::optional<FileStamp>& stamp, StringRef detail) {
  if (kind == kPlace) {
    if (TypeOf(stamp) == detail) return std::nullopt;
    return stamp ? HeaderAppeared(path) : HeaderIsGone(path);
  }
  if (kind == kFolder) {
    const StringRef name = stamp ? FirstPresent(path, *stamp, detail) : "";
    return name.empty() ? std::nullopt : std::optional(HeaderAppeared(JoinPath(path, name)));
  }
  if (!stamp) return HeaderIsGone(path);
  if (kind == kFile && stamp->is_regular() && HashText(ReadFile(path).value_or("?")) == detail)
    return std::nullopt;
  return Miss{"a header changed", path + " changed"};
}

}  // namespace

void TieToOutput(Words& fingerprint, const std::string& spelling) {
  Append(fingerprint, {kOutput, spelling, "", ""});
}

Status HashTools(Words& fingerprint, ToolHashes& tools) {
  for (size_t i = 0; i + kFields <= fingerprint.size(); i += kFields) {
    if (fingerprint[i] != kTool) continue;
    const std::string& path = fingerprint[i + 1];
    GPUCC_ASSIGN(fingerprint[i + 3], tools.Of(path));
    if (StampText(path) != std::exchange(fingerprint[i + 2], "")) return ChangedMeanwhile(path);
  }
  return OkStatus();
}

Words WithoutStamps(Words fingerprint) {
  for (size_t i = 2; i < fingerprint.size(); i += kFields) fingerprint[i].clear();
  return fingerprint;
}

Words FilesIn(const Words& fingerprint) {
  Words files;
  for (size_t i = 0; i + kFields <= fingerprint.size(); i += kFields) {
    if (fingerprint[i] == kFile) files.push_back(fingerprint[i + 1]);
  }
  return files;
}

FingerprintCheck CheckFingerprint(Words& fingerprint, ToolHashes& tools,
                                  const Words& output_spellings) {
  if (fingerprint.empty() || fingerprint.size() % kFields != 0)
    return {Miss{Evicted().cause, "its record is damaged"}};
  const int64_t started = FileClockNow();
  // First the tools that no other process is hashing, so that several hash different ones.
  for (size_t i = 0; i < fingerprint.size(); i += kFields) {
    if (fingerprint[i] == kTool) tools.Of(fingerprint[i + 1], ToolHashes::kFail).IgnoreError();
  }
  FingerprintCheck check;
  for (size_t i = 0; i < fingerprint.size() && !check.change; i += kFields) {
    const std::string& kind = fingerprint[i];
    const std::string& path = fingerprint[i + 1];
    std::string& recorded = fingerprint[i + 2];
    const std::string& detail = fingerprint[i + 3];
    if (kind == kOutput) {
      if (!llvm::is_contained(output_spellings, path))
        check.change = {"a path changed", "the output's path changed, and is in the module id"};
    } else if (kind == kTool) {
      if (tools.Of(path).value_or("") != detail)
        check.change = {"a tool changed", path + (Exists(path) ? " changed" : " is gone")};
    } else if (const std::optional<FileStamp> stamp = StampOf(path);
               !stamp || stamp->ToString() != recorded) {
      check.change = CheckContents(kind, path, stamp, detail);
      // The stamp was taken before the contents were checked, so a later write will change it. A
      // stamp too recent to guarantee that is left out, which makes the next check read the file.
      recorded = kind != kPlace && stamp && !ChangedSince(*stamp, started) ? stamp->ToString() : "";
      check.has_new_stamps |= kind == kFile && !recorded.empty();
    }
  }
  return check;
}

}  // namespace gpucc
