// Where an s3:// URL leads, and with which keys, according to the AWS_* variables. No file and no
// metadata service is consulted.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

struct S3Access {
  std::string url;  // The bucket and prefix, as an http[s] URL.
  std::string region;
  std::string credentials;  // "ID:SECRET". Empty: requests go unsigned.
  std::string session_token;
};

// `url` is one that the settings accepted. An error names a variable, and never quotes its value.
StatusOr<S3Access> S3AccessFor(StringRef url);

}  // namespace gpucc
