// Describes a command in the API's messages. Equal commands give equal bytes, as the API demands.
#pragma once

#include "lib/options/executor_settings.h"
#include "lib/proxy/protocol.h"
#include "proxy/blob.h"

namespace gpucc::proxy {

struct PreparedAction {
  BlobId id;
  Blobs blobs;  // The action, its command, its folders and its files.
};

// `is_old_server` is for version 2.0 of the API, which lists outputs in another field.
StatusOr<PreparedAction> PrepareAction(const RemoteCommand& command, const NamedValues& platform,
                                       bool is_old_server, FileHasher& hasher);

}  // namespace gpucc::proxy
