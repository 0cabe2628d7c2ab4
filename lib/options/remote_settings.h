// The remote cache's settings, and how their values are read. No error quotes a value: it may be a
// secret.
#pragma once

#include <string>

#include "lib/options/executor_settings.h"

namespace gpucc {

struct RemoteCacheSettings {
  std::string url;          // Without credentials, so it may be printed. Empty: no remote cache.
  std::string credentials;  // "user:password". Never print this or the token.
  std::string token;
  std::string ca;
  std::string certificate;  // The client's, for HTTPS.
  std::string key;          // Its private key. Empty: in the certificate's file.
  bool read_only = false;
  double timeout_seconds = 5;
  double wait_seconds = 0.25;  // For answers, before a compile starts the work itself.

  // For a cluster that serves as the remote cache, which is reached through a proxy.
  ExecutorSettings cluster;
  std::string cache_dir;
  bool is_cluster() const { return url.starts_with("grpc"); }
};

// URLs and tokens go into HTTP headers, where a space or a line break could inject another header.
bool IsVisibleAscii(StringRef text);
// One or more letters, digits, '.', '_' and '-', which need no escaping in a URL.
bool IsPlainName(StringRef text);

Status AssignToken(std::string& token, StringRef value);
Status AssignSeconds(double& seconds, StringRef value);
Status AssignRemoteUrl(RemoteCacheSettings& remote, StringRef value);

}  // namespace gpucc
