// The results of steps and whole compiles in the remote cache.
//
// A compile's key leads to a manifest that holds the fingerprints themselves. So a hit takes two
// records, however many versions a team has built.
#pragma once

#include <atomic>
#include <string>

#include "lib/cache/remote_store.h"
#include "lib/cache/result_source.h"

namespace gpucc {

// Safe to use from several threads. Saving does not wait for the server.
class SharedResults : public ResultSource {
 public:
  SharedResults(const RemoteCacheSettings& settings, Store& local, CountFunction count)
      : store_(settings, local, std::move(count)) {}

  std::variant<StoredCompile, Miss> FindCompile(const std::string& key, const Checker& check,
                                                const std::atomic<bool>& cancel) override;
  Words FindKey(const std::string& name, const std::atomic<bool>& cancel) override;
  // Fails with the reason for the miss.
  StatusOr<Words> Load(const std::string& key, const std::atomic<bool>& cancel);

  void SaveCompile(const std::string& key, const StoredCompile& compile);
  void Save(const std::string& key, Words record);

  bool IsWaitingForServer() const { return requests_ > 0; }

 private:
  RemoteStore store_;
  std::atomic<int> requests_ = 0;
};

}  // namespace gpucc
