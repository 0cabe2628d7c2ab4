// The two levels of the cache.
//
// A manifest maps a command line to the fingerprints of its earlier compiles and their results, so
// a full hit starts no process. Below it, each step is keyed by its tools, command and inputs, so a
// miss redoes only what changed. A miss at either level asks the remote cache, if there is one.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "lib/cache/key.h"
#include "lib/cache/remote_options.h"
#include "lib/cache/result.h"
#include "lib/cache/store.h"
#include "lib/plan/plan.h"

namespace gpucc {

class SharedResults;

// Safe to use from several threads.
class Cache {
 public:
  struct Options {
    std::string folder;
    uint64_t max_bytes = 0;
    std::string base_dir;
    bool coloured = false;  // Messages of the other kind are not replayed.
    RemoteOptions remote;
  };
  explicit Cache(Options options);
  // Waits for uploads, writes the statistics, and trims.
  ~Cache();

  bool Prepare() const { return store_.Prepare(); }
  void Count(const std::string& counter);

  // `identity` names the compile across changes, so that a miss can be compared with the last try.
  Key CompileKey(const std::vector<Fact>& facts) const;
  Lookup FindCompile(const Key& key, const std::string& identity);
  void SaveCompile(const Key& key, const std::string& identity, const Words& fingerprint,
                   const Words& outputs, const std::string& messages, double cpu_seconds = 0);

  // Fails, saying why, if the step depends on more than a key can hold.
  StatusOr<Key> StepKey(const Plan& plan, const Step& step) const;
  Lookup FindStep(const Key& key, const Plan& plan, const Step& step);
  void SaveStep(const Key& key, const Plan& plan, const Step& step, const std::string& messages,
                double cpu_seconds = 0);

 private:
  void PutFirstInManifest(const Key& key, const std::string& digest);
  Lookup FindOwnCompile(const Key& key, const std::string& identity);
  void SaveOwnCompile(const Key& key, const Words& fingerprint, const Words& result);
  std::string WhatChanged(const Key& key, const std::string& identity);
  void Remember(const Key& key, const std::string& identity);

  Options options_;
  std::string style_;
  Store store_;
  std::mutex mutex_;
  Counters counts_;
  std::unique_ptr<SharedResults> shared_;  // Null without a remote cache.
};

}  // namespace gpucc
