// Entries in an S3 bucket, one object each: BUCKET/PREFIX/ab/ab... libcurl signs the requests.

#include "lib/cache/action_result.h"
#include "lib/cache/remote_backend.h"
#include "lib/cache/remote_s3_access.h"
#include "lib/cache/remote_s3_reply.h"

namespace gpucc {
namespace {

HttpOptions OptionsFor(const RemoteCacheSettings& settings, const StatusOr<S3Access>& access) {
  HttpOptions options = ConnectionOptions(settings);
  if (access.ok() && !access->credentials.empty()) {
    options.credentials = access->credentials;
    options.s3_region = access->region;
  }
  return options;
}

class S3Backend : public RemoteBackend {
 public:
  explicit S3Backend(const RemoteCacheSettings& settings)
      : access_(S3AccessFor(settings.url)), http_(OptionsFor(settings, access_)) {}

  StatusOr<std::string> Get(const std::string& key, const std::atomic<bool>& cancel) override {
    GPUCC_ASSIGN(HttpReply reply,
                 Send(key, {.max_reply_bytes = kMaxRemoteRecordBytes, .cancel = &cancel}));
    if (reply.status != 200) return S3GetFailure(reply);
    return std::move(reply.body);
  }

  Status Put(const std::string& key, StringRef entry) override {
    const StatusOr<HttpReply> reply = Send(key, {.body = entry});
    if (!reply.ok()) return UnansweredUpload(reply.status(), entry.size());
    return reply->status / 100 == 2 ? OkStatus() : S3PutFailure(*reply);
  }

 private:
  StatusOr<HttpReply> Send(const std::string& key, HttpRequest request) {
    GPUCC_TRY(access_.status());
    request.url = Concat(access_->url, "/", EntryPath(key));
    if (!access_->credentials.empty()) {
      // S3 demands this header, and libcurl 7.88 does not add it by itself.
      request.headers.push_back("x-amz-content-sha256: " +
                                BlobDigest::Of(request.body.value_or("")).sha256);
    }
    if (!access_->session_token.empty())
      request.headers.push_back("x-amz-security-token: " + access_->session_token);
    return http_.Send(request);
  }

  StatusOr<S3Access> access_;  // A mistake in the variables fails each request.
  HttpClient http_;
};

}  // namespace

std::unique_ptr<RemoteBackend> MakeS3Backend(const RemoteCacheSettings& settings) {
  return std::make_unique<S3Backend>(settings);
}

}  // namespace gpucc
