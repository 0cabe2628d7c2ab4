// gpucc's side of the connection to gpucc-proxy, which it starts if need be.
//
// There is one proxy for each user, cache folder and set of settings. It holds a lock on its
// *marker*, a file in the cache that names its socket, and ends when that file is removed.
#pragma once

#include <atomic>
#include <string>

#include "lib/options/executor_settings.h"
#include "lib/proxy/protocol.h"

namespace gpucc::proxy {

// The failure of a request that reached no proxy.
bool IsProxyFault(const Status& status);

// Safe to use from several threads. Making one does no I/O.
class Client {
 public:
  Client(ExecutorSettings settings, std::string cache_dir);

  // `heed` is called with each notice, and with "" a few times a second. Warnings are printed. An
  // interrupt, or `cancel` becoming true, gives a cancelled status.
  StatusOr<Words> Ask(const Words& request, const std::atomic<bool>& cancel,
                      llvm::function_ref<void(StringRef notice)> heed = nullptr) const;
  // Asks for `command` to be run on a worker.
  StatusOr<RemoteResult> Execute(const RemoteCommand& command, const std::atomic<bool>& cancel,
                                 llvm::function_ref<void(StringRef notice)> heed) const;

 private:
  StatusOr<Descriptor> Open(const std::atomic<bool>& cancel) const;

  ExecutorSettings settings_;
  std::string cache_dir_;
};

// Ends this user's proxies for the cache.
void StopAll(const std::string& cache_dir);

}  // namespace gpucc::proxy
