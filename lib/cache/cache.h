// The two levels of the cache.
//
// A manifest maps a command line to the fingerprints of its earlier compiles and their results, so
// a full hit starts no process. Below it, each step is keyed by its tools, command and inputs, so a
// miss redoes only what changed. A miss at either level asks the remote cache, if there is one.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "lib/cache/key.h"
#include "lib/cache/remote_options.h"
#include "lib/cache/result.h"
#include "lib/cache/store.h"

namespace gpucc {

class SharedResults;

// Safe to use from several threads.
class Cache {
 public:
  struct Options {
    std::string folder;
    uint64_t max_bytes = 0;
    std::string base_dir;
    bool coloured = false;  // A result whose messages are coloured otherwise is a miss.
    RemoteOptions remote;
  };
  explicit Cache(Options options);
  // Waits for uploads, writes the statistics, and trims.
  ~Cache();

  bool Prepare() const { return store_.Prepare(); }
  void Count(const std::string& counter);

  Key CompileKey(const std::vector<Property>& properties) const;
  // `identity` stays the same when the key changes, so that a miss can say what did change.
  Lookup FindCompile(const Key& key, const std::string& identity);
  void SaveCompile(const Key& key, const std::string& identity, const Words& fingerprint,
                   const Words& outputs, const ProcessResult& run);

  // The digest of the whole action, of its inputs' contents and of its tools' stamps. Fails, saying
  // why, if the action depends on more than that.
  StatusOr<Key> ActionKey(const Action& action, const std::string& scratch) const;
  Lookup FindStep(const Key& key, const std::string& identity);
  void SaveStep(const Key& key, const std::string& identity, const Words& outputs,
                const ProcessResult& run);

  // Records `key` as the latest for `identity`, so that the next miss can say what changed. Saving
  // a result does that too.
  void Remember(const Key& key, const std::string& identity);

 private:
  void PutFirstInManifest(const Key& key, const std::string& digest);
  Lookup FindOwnCompile(const Key& key, const std::string& identity);
  void SaveOwnCompile(const Key& key, const Words& fingerprint, const Words& result);
  std::string WhatChanged(const Key& key, const std::string& identity);

  Options options_;
  std::string style_;
  Store store_;
  std::mutex mutex_;
  Counters counts_;
  std::unique_ptr<SharedResults> shared_;  // Null without a remote cache.
};

}  // namespace gpucc
