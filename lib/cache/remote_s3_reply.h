// What an S3 server's error replies mean for the cache, and what the user can do about them.
#pragma once

#include "lib/support/http.h"

namespace gpucc {

// Both give one of the kinds of failure that remote_backend.h describes.
Status S3GetFailure(const HttpReply& reply);
Status S3PutFailure(const HttpReply& reply);

}  // namespace gpucc
