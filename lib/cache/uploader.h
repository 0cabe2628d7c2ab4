// The background process that sends the spool's batches to the remote cache, so that no compile has
// to wait for a slow server.
//
// There is at most one for each user, local cache and destination. It takes the batches of all
// compiles, and exits when none is left. It counts in the local store, and leaves its warnings in
// the spool.
#pragma once

#include <string>

#include "lib/cache/store.h"
#include "lib/options/remote_settings.h"

namespace gpucc {

// Makes sure that an uploader will see the batches that are in the spool now. It starts this
// executable under the name below, so only a program whose main knows that name may call it.
Status EnsureUploader(const RemoteCacheSettings& settings, const std::string& destination,
                      const Store& local);

inline constexpr const char* kUploaderName = "gpucc-uploader";
Status RunUploader();

}  // namespace gpucc
