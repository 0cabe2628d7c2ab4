// Has the cluster execute one action, and fetches what it left.
#pragma once

#include "proxy/actions.h"
#include "proxy/storage.h"

namespace gpucc::proxy {

struct Executed {
  RemoteResult result;
  Seconds overhead;  // The time after the upload that was not the command's own.
};

// Sends the caller a notice when a worker starts on the action, and if it goes back to the queue.
// Tries again after an evicted blob, a wrong blob or a lost worker. If the caller leaves, the
// operation is cancelled.
StatusOr<Executed> Execute(Connection& connection, Storage& storage, const Caller& caller,
                           const PreparedAction& action);

// Whether the cluster took the action and failed at that one, as opposed to failing a call.
bool ConcernsOneAction(const Status& status);

}  // namespace gpucc::proxy
