// GET and PUT over HTTP and HTTPS.
//
// libcurl does the work, and is loaded at the first request. Linked in, it and its thirty libraries
// would slow every start of gpucc; a static copy would miss the system's security updates.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lib/support/status.h"

namespace gpucc {

struct HttpOptions {
  std::string credentials;  // "user:password"
  std::string token;        // Wins over the credentials.
  // If set, the credentials are an AWS key's id and secret, and sign each request for S3 there.
  std::string s3_region;
  std::string ca_file;           // Empty: the system's certificates.
  std::string certificate_file;  // The client's. Empty: it shows none.
  std::string key_file;          // Empty: the private key is in the certificate's file.
  double timeout_seconds = 5;
};

// A transfer's deadline grows by a second for every this many bytes moved, so that a large one can
// finish but a trickle cannot go on for ever.
inline constexpr double kSlowestBytesPerSecond = 100'000;

struct HttpRequest {
  std::string url;
  Words headers;                  // As in "Name: value".
  std::optional<StringRef> body;  // With one it is a PUT, and without one a GET.
  size_t max_reply_bytes = 0;
  const std::atomic<bool>* cancel = nullptr;  // Ends the request within about a second.
};

struct HttpReply {
  long status = 0;
  std::string body;
};

// Safe to use from several threads, and keeps its connections open. It always verifies TLS, and
// follows no redirect. A request fails if nothing moves for the timeout, if the data only trickles,
// or at an interrupt. No error holds the credentials.
class HttpClient {
 public:
  explicit HttpClient(HttpOptions options) : options_(std::move(options)) {}
  ~HttpClient();

  // If the server hangs up in the middle of the request, the error is absl's "unavailable".
  StatusOr<HttpReply> Send(const HttpRequest& request);

 private:
  HttpOptions options_;
  std::mutex mutex_;
  std::vector<void*> idle_handles_;
};

}  // namespace gpucc
