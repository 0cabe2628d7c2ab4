#include "lib/cache/remote_backend.h"

#include "lib/cache/entry.h"
#include "lib/cache/remote_s3_access.h"
#include "lib/support/environment.h"
#include "lib/support/hash.h"

namespace gpucc {
namespace {

// A server that refuses a body for its size may hang up instead of reading it, and the reset can
// destroy its reply. Servers written in Go, such as bazel-remote, do so above this size.
constexpr size_t kLargeUploadBytes = 256 << 10;

bool IsS3(const RemoteCacheSettings& settings) { return settings.url.starts_with("s3://"); }

}  // namespace

StatusOr<Words> RemoteBackend::LoadRecord(const std::string& key, const std::atomic<bool>& cancel) {
  GPUCC_ASSIGN(const std::string entry, Get(key, cancel));
  std::optional<Words> record = DecodeEntry(key, entry, kMaxRemoteRecordBytes);
  if (!record) return Damaged();
  return *std::move(record);
}

std::unique_ptr<RemoteBackend> MakeRemoteBackend(const RemoteCacheSettings& settings) {
  if (settings.url.starts_with("file://")) return MakeFolderBackend(settings);
  if (settings.is_cluster()) return MakeClusterBackend(settings);
  return IsS3(settings) ? MakeS3Backend(settings) : MakeHttpBackend(settings);
}

RemoteCacheSettings WithVariables(RemoteCacheSettings settings) {
  if (IsS3(settings) && settings.ca.empty()) settings.ca = GetEnv("AWS_CA_BUNDLE");
  return settings;
}

std::string DestinationOf(const RemoteCacheSettings& settings) {
  Words words = {settings.url,
                 settings.credentials,
                 settings.token,
                 settings.ca,
                 settings.certificate,
                 settings.key,
                 std::to_string(settings.timeout_seconds)};
  if (settings.is_cluster()) words.push_back(settings.cluster.Pack());
  if (IsS3(settings)) {
    const S3Access access = S3AccessFor(settings.url).value_or(S3Access{});
    Append(words, {access.url, access.region, access.credentials, access.session_token});
  }
  return HashWords(words);
}

std::string EntryPath(const std::string& key) {
  const std::string name = HashText(key);  // Safe in a path or a URL, whatever the key holds.
  return Concat(name.substr(0, 2), "/", name);
}

HttpOptions ConnectionOptions(const RemoteCacheSettings& settings) {
  return {.ca_file = settings.ca,
          .certificate_file = settings.certificate,
          .key_file = settings.key,
          .timeout_seconds = settings.timeout_seconds};
}

Status UnansweredUpload(const Status& failure, size_t bytes) {
  if (!absl::IsUnavailable(failure) || bytes <= kLargeUploadBytes) return failure;
  return Refused(Error("it hung up; check its limit on the size of a request"));
}

}  // namespace gpucc
