// How long a compile waits for the remote cache before it starts the work itself.
//
// A server that answers quickly spares the work. A slow one must not hold it up: a process waits
// for remote-cache-wait in all, and after that no process waits at all for a minute.
#pragma once

#include <atomic>
#include <string>

#include "lib/cache/lookup.h"
#include "lib/cache/shared_results.h"

namespace gpucc {

// Safe to use from several threads.
class Patience {
 public:
  Patience(const RemoteCacheSettings& settings, Store& local, const SharedResults& remote);

  // Null if the answer is late.
  const Lookup* WaitFor(const LateAnswer& answer);

 private:
  bool WasSlowLately() const;

  std::string key_;  // Of the time at which the server was last found to be slow.
  double allowed_milliseconds_;
  Store& local_;
  const SharedResults& remote_;
  std::atomic<int> waited_milliseconds_ = 0;
};

}  // namespace gpucc
