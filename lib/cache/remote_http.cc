// Entries on a server that speaks Bazel's HTTP cache protocol.
//
//     URL/ac/SHA256(key)     an ActionResult that names one blob
//     URL/cas/SHA256(blob)   that blob: an entry, as in the local store

#include "lib/cache/action_result.h"
#include "lib/cache/remote_backend.h"

namespace gpucc {
namespace {

// A server may copy a small blob into the ActionResult.
constexpr size_t kMaxActionResultBytes = 4 << 20;

std::string ActionPath(const std::string& key) { return "/ac/" + BlobDigest::Of(key).sha256; }
std::string BlobPath(const BlobDigest& blob) { return "/cas/" + blob.sha256; }

Status Failure(const HttpReply& reply) {
  StringRef remedy;
  if (reply.status == 401 || reply.status == 403) remedy = "; check the credentials";
  if (reply.status == 413) remedy = "; raise its limit on the size of a request";
  if (reply.status == 507) remedy = "; it is full";
  if (reply.status / 100 == 3) remedy = "; name the address that it redirects to";
  // nginx completes the TLS handshake without a good client certificate, and then says so.
  if (reply.status == 400 && StringRef(reply.body).contains("SSL certificate"))
    remedy = "; check the client certificate in remote-cache-cert";
  return Error(Concat("it answered with HTTP status ", reply.status, remedy));
}

// bazel-remote answers 400, not 413, to a blob that is too large.
bool ConcernsOneUpload(long status) {
  return status == 400 || status == 409 || status == 413 || status == 422;
}

HttpOptions OptionsFor(const RemoteCacheSettings& settings) {
  HttpOptions options = ConnectionOptions(settings);
  options.credentials = settings.credentials;
  options.token = settings.token;
  return options;
}

class HttpBackend : public RemoteBackend {
 public:
  explicit HttpBackend(const RemoteCacheSettings& settings)
      : url_(settings.url), http_(OptionsFor(settings)) {}

  StatusOr<std::string> Get(const std::string& key, const std::atomic<bool>& cancel) override {
    GPUCC_ASSIGN(const std::string action, GetPath(ActionPath(key), kMaxActionResultBytes, cancel));
    const std::optional<BlobDigest> digest = DecodeActionResult(action);
    if (!digest || digest->size > kMaxRemoteRecordBytes) return Damaged();
    GPUCC_ASSIGN(std::string blob, GetPath(BlobPath(*digest), digest->size, cancel));
    if (BlobDigest::Of(blob) != *digest) return Damaged();
    return blob;
  }

  Status Put(const std::string& key, StringRef entry) override {
    const BlobDigest digest = BlobDigest::Of(entry);
    GPUCC_TRY(PutPath(BlobPath(digest), entry));
    return PutPath(ActionPath(key), EncodeActionResult(digest));
  }

 private:
  StatusOr<std::string> GetPath(const std::string& path, size_t max_bytes,
                                const std::atomic<bool>& cancel) {
    GPUCC_ASSIGN(HttpReply reply,
                 http_.Send({.url = url_ + path, .max_reply_bytes = max_bytes, .cancel = &cancel}));
    if (reply.status == 200) return std::move(reply.body);
    return reply.status == 404 || reply.status == 204 ? NotThere() : Failure(reply);
  }

  Status PutPath(const std::string& path, StringRef body) {
    const StatusOr<HttpReply> reply = http_.Send({.url = url_ + path, .body = body});
    if (!reply.ok()) return UnansweredUpload(reply.status(), body.size());
    if (reply->status / 100 == 2) return OkStatus();
    return ConcernsOneUpload(reply->status) ? Refused(Failure(*reply)) : Failure(*reply);
  }

  std::string url_;
  HttpClient http_;
};

}  // namespace

std::unique_ptr<RemoteBackend> MakeHttpBackend(const RemoteCacheSettings& settings) {
  return std::make_unique<HttpBackend>(settings);
}

}  // namespace gpucc
