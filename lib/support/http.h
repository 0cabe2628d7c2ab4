// GET and PUT over HTTP and HTTPS.
//
// libcurl does the work, and is loaded at the first request. Linked in, it and its thirty libraries
// would slow every start of gpucc; a static copy would miss the system's security updates.
#pragma once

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
  std::string ca_file;      // Empty: the system's certificates.
  double timeout_seconds = 5;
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

  StatusOr<HttpReply> Get(const std::string& url, size_t max_bytes) {
    return Send(url, std::nullopt, max_bytes);
  }
  StatusOr<HttpReply> Put(const std::string& url, StringRef body) { return Send(url, body, 0); }

 private:
  StatusOr<HttpReply> Send(const std::string& url, std::optional<StringRef> body, size_t max_bytes);

  HttpOptions options_;
  std::mutex mutex_;
  std::vector<void*> idle_handles_;
};

}  // namespace gpucc
