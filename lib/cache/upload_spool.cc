#include "lib/cache/upload_spool.h"

#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <ctime>

#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/record.h"

namespace gpucc {
namespace {

constexpr size_t kMaxBatches = 4000;  // Adding one looks at them all.
constexpr int64_t kExpirySeconds = 3600;
constexpr size_t kFieldsPerUpload = 3;

int64_t AgeInSeconds(const std::string& path) {
  const std::optional<FileStamp> stamp = StampOf(path);
  return stamp ? std::time(nullptr) - stamp->modified_ns / 1'000'000'000 : 0;
}

std::string WarningPrefix(const std::optional<std::string>& url) {
  return "warning-" + (url ? HashText(*url) : "");
}

}  // namespace

UploadSpool::UploadSpool(const std::string& cache_folder)
    : folder_(Concat(cache_folder, "/uploads-", geteuid())) {}

StatusOr<std::optional<std::string>> UploadSpool::Add(const std::string& destination,
                                                      const UploadBatch& batch,
                                                      uint64_t max_bytes) const {
  if (mkdir(folder_.c_str(), 0700) != 0 && errno != EEXIST)
    return FileError("create the folder", folder_, LastError());
  Words fields;
  for (const SpooledUpload& upload : batch)
    Append(fields, {upload.key, upload.entry, upload.joins_list ? "joins" : "replaces"});
  const std::string packed = PackRecord(fields);

  const Words waiting = PathsIn(folder_, "batch-");
  uint64_t bytes = packed.size();
  for (const std::string& path : waiting) bytes += StampOf(path).value_or(FileStamp{}).size;
  if (bytes > max_bytes || waiting.size() >= kMaxBatches) return std::nullopt;

  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  std::string path = Concat(folder_, "/batch-", destination, "-", now, "-", RandomName());
  GPUCC_TRY(WriteFileAtomically(path, packed));
  return path;
}

Words UploadSpool::List(const std::string& destination) const {
  return PathsIn(folder_, "batch-" + destination);
}

UploadBatch UploadSpool::Read(const std::string& path) {
  Words fields = UnpackRecord(ReadFile(path).value_or("")).value_or(Words{});
  UploadBatch batch;
  for (size_t i = 0; i + kFieldsPerUpload <= fields.size(); i += kFieldsPerUpload)
    batch.push_back({std::move(fields[i]), std::move(fields[i + 1]), fields[i + 2] == "joins"});
  return batch;
}

size_t UploadSpool::DropExpired() const {
  // The second kind is what a process leaves that is killed while it writes a batch.
  size_t dropped = 0;
  for (const StringRef prefix : {"batch-", ".gpucc-"}) {
    for (const std::string& path : PathsIn(folder_, prefix)) {
      if (AgeInSeconds(path) < kExpirySeconds) continue;
      const size_t uploads = Read(path).size();
      if (unlink(path.c_str()) == 0) dropped += uploads;
    }
  }
  return dropped;
}

void UploadSpool::LeaveWarning(const std::string& url, int kind, StringRef text) const {
  WriteFileAtomically(Concat(folder_, "/", WarningPrefix(url), "-", kind), text).IgnoreError();
}

void UploadSpool::SayWarnings(const std::optional<std::string>& url) const {
  for (const std::string& path : PathsIn(folder_, WarningPrefix(url))) {
    const int64_t minutes = AgeInSeconds(path) / 60;
    const StatusOr<std::string> text = ReadFile(path);
    if (!text.ok() || unlink(path.c_str()) != 0) continue;  // Another process was quicker.
    Say("warning", minutes > 0 ? Concat(*text, " (", minutes, " min ago)") : *text);
  }
}

std::string UploadSpool::LockPath() const { return folder_ + "/lock"; }

}  // namespace gpucc
