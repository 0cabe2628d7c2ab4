// The settings for a remote-execution cluster, and how their values are read. No error quotes a
// value: it may be a secret.
#pragma once

#include <set>
#include <string>

#include "lib/support/status.h"

namespace gpucc {

using NamedValues = std::set<std::pair<std::string, std::string>>;

struct ExecutorSettings {
  std::string url;  // grpc://HOST:PORT or grpcs://HOST:PORT. Empty: no cluster.
  std::string instance;
  NamedValues platform;
  std::string token;  // Never print this or the headers.
  NamedValues headers;
  std::string ca;
  std::string certificate;
  std::string key;  // Empty: in the certificate's file.
  double timeout_seconds = 10;
  double wait_seconds = 5;      // For a worker, before a free local core may take a step.
  unsigned idle_seconds = 600;  // After which the proxy ends.

  bool uses_tls() const { return url.starts_with("grpcs"); }

  // For handing the settings to another process.
  std::string Pack() const;
  static StatusOr<ExecutorSettings> Unpack(StringRef packed);
};

// As the settings take them: "a=1,b=2".
std::string FormatNamedValues(const NamedValues& values);

Status AssignExecutorUrl(ExecutorSettings& executor, StringRef value);
Status AssignNamedValues(NamedValues& values, StringRef value);
Status AssignHeaders(NamedValues& headers, StringRef value);

}  // namespace gpucc
