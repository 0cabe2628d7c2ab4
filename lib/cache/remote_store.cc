#include "lib/cache/remote_store.h"

#include <ctime>

#include "lib/cache/action_result.h"
#include "lib/cache/entry.h"
#include "lib/support/hash.h"
#include "lib/support/interrupt.h"

namespace gpucc {
namespace {

constexpr size_t kMaxRecordBytes = 512 << 20;
// A server may copy a small blob into the ActionResult.
constexpr size_t kMaxActionResultBytes = 4 << 20;
constexpr int64_t kPauseSeconds = 60;

std::string ActionPath(const std::string& key) { return "/ac/" + BlobDigest::Of(key).sha256; }
std::string BlobPath(const BlobDigest& blob) { return "/cas/" + blob.sha256; }

Status Refusal(long status) {
  StringRef cause;
  if (status == 401 || status == 403) cause = "; check the credentials";
  if (status == 413) cause = "; raise its limit on the size of a request";
  if (status / 100 == 3) cause = "; name the address that it redirects to";
  return Error(Concat("it answered with HTTP status ", status, cause));
}

}  // namespace

RemoteStore::RemoteStore(const RemoteOptions& options, Store& local, CountFunction count)
    : options_(options), local_(local), count_(std::move(count)), http_(options.http) {}

StatusOr<Words> RemoteStore::Load(const std::string& key) {
  GPUCC_ASSIGN(const std::string action, Get(ActionPath(key), kMaxActionResultBytes));
  const std::optional<BlobDigest> digest = DecodeActionResult(action);
  if (!digest || digest->size > kMaxRecordBytes) return Damaged();
  GPUCC_ASSIGN(const std::string blob, Get(BlobPath(*digest), digest->size));
  if (BlobDigest::Of(blob) != *digest) return Damaged();
  std::optional<Words> record = DecodeEntry(key, blob, kMaxRecordBytes);
  if (!record) return Damaged();
  return *std::move(record);
}

Status RemoteStore::Save(const std::string& key, ArrayRef<std::string> record) {
  const std::optional<std::string> blob = EncodeEntry(key, record, kMaxRecordBytes);
  if (!blob) return Error("it is too large");
  const BlobDigest digest = BlobDigest::Of(*blob);
  GPUCC_TRY(Put(BlobPath(digest), *blob));
  GPUCC_TRY(Put(ActionPath(key), EncodeActionResult(digest)));
  count_("remote uploads");
  return OkStatus();
}

StatusOr<std::string> RemoteStore::Get(const std::string& path, size_t max_bytes) {
  GPUCC_TRY(CheckAllowed(kRead));
  StatusOr<HttpReply> reply = http_.Get(options_.url + path, max_bytes);
  if (!reply.ok()) return Pause(kRead, reply.status());
  if (reply->status == 200) return std::move(reply->body);
  if (reply->status == 404 || reply->status == 204) return Error("not there");
  return Pause(kRead, Refusal(reply->status));
}

Status RemoteStore::Put(const std::string& path, StringRef body) {
  GPUCC_TRY(CheckAllowed(kWrite));
  const StatusOr<HttpReply> reply = http_.Put(options_.url + path, body);
  if (reply.ok() && reply->status / 100 == 2) return OkStatus();
  return Pause(kWrite, reply.ok() ? Refusal(reply->status) : reply.status());
}

// A damaged entry does not pause the remote cache: the compile that follows will replace it.
Status RemoteStore::Damaged() {
  count_("remote errors");
  return Error("its entry is damaged");
}

Status RemoteStore::CheckAllowed(Access access) {
  if (WasInterrupted()) return Error("interrupted");
  if (access == kWrite && options_.read_only) return Error("it is read-only");
  const std::scoped_lock lock(mutex_);
  return CheckPause(access);
}

// A pause is recorded as its start and its reason.
Status RemoteStore::CheckPause(Access access) {
  if (access == kWrite) GPUCC_TRY(CheckPause(kRead));
  for (const Words& pause : {pauses_[access], local_.Load(PauseKey(access)).value_or(Words{})}) {
    int64_t start = 0;
    if (pause.size() != 2 || !llvm::to_integer(pause[0], start)) continue;
    const int64_t now = std::time(nullptr);
    if (start <= now && start > now - kPauseSeconds) return Error("paused, since " + pause[1]);
  }
  return OkStatus();
}

Status RemoteStore::Pause(Access access, const Status& reason) {
  if (WasInterrupted()) return reason;
  count_("remote errors");
  const std::scoped_lock lock(mutex_);
  if (!CheckPause(access).ok()) return reason;  // The warning has been given.
  pauses_[access] = {std::to_string(std::time(nullptr)), Message(reason).str()};
  local_.Save(PauseKey(access), pauses_[access]);
  Say("warning", Concat(access == kRead ? "not using" : "not uploading to", " the remote cache ",
                        options_.url, " for ", kPauseSeconds, " seconds: ", Message(reason)));
  return reason;
}

// The key covers the connection's settings, so correcting one of them ends the pause at once.
std::string RemoteStore::PauseKey(Access access) const {
  const HttpOptions& http = options_.http;
  return HashWords({access == kRead ? "read pause" : "write pause", options_.url, http.credentials,
                    http.token, http.ca_file, std::to_string(http.timeout_seconds)});
}

}  // namespace gpucc
