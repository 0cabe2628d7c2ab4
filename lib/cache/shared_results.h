// The results of steps and whole compiles in the remote cache, under keys that hold on any machine.
//
// A compile's key also covers its source's contents, and leads to a manifest that holds the
// fingerprints themselves. So a hit takes two records, however many versions a team has built.
#pragma once

#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "lib/cache/key.h"
#include "lib/cache/remote_store.h"
#include "lib/cache/tool_hashes.h"

namespace gpucc {

struct SharedCompile {
  Words fingerprint;  // With this machine's stamps.
  Words result;
};

// Safe to use from several threads. Finding fails with the reason for the miss. Saving goes on in
// the background, and the destructor waits for it.
class SharedResults {
 public:
  SharedResults(const RemoteOptions& options, Store& local, CountFunction count);
  ~SharedResults();

  StatusOr<SharedCompile> FindCompile(const Key& key);
  // Only for a key that FindCompile was asked about.
  void SaveCompile(const Key& key, SharedCompile compile);

  StatusOr<Words> FindStep(const Key& key);
  void SaveStep(const Key& key, Words result);

 private:
  StatusOr<std::string> ManifestDigest(Key key);
  void Upload(std::function<Status()> work);

  const RemoteOptions& options_;
  RemoteStore store_;
  ToolHashes tools_;
  std::mutex mutex_;
  std::map<std::string, std::string> manifest_digests_;  // By the local key's digest.
  std::vector<std::future<Status>> uploads_;
};

}  // namespace gpucc
