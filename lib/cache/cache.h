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
#include "lib/cache/local_results.h"
#include "lib/cache/lookup.h"
#include "lib/options/remote_settings.h"

namespace gpucc {

class Patience;
class SharedResults;

struct Query {
  Key key;
  // Stays the same when the key changes, so that a miss can say what did change.
  std::string identity;
  // For a whole compile: the output as the line spells it. The last compile to that output is the
  // one to try when only macros differ.
  std::string output;
  Words output_spellings;  // See TieToOutput().
  bool is_local = false;   // The remote cache is neither asked nor told.
};

// Safe to use from several threads. It must outlive the lookups that it gives.
class Cache {
 public:
  struct Options {
    std::string folder;
    uint64_t max_bytes = 0;
    std::string base_dir;
    std::string message_style;
    RemoteCacheSettings remote;
  };
  explicit Cache(Options options);
  // Hands over the uploads, writes the statistics, and trims.
  ~Cache();

  bool Prepare() const { return store_.Prepare(); }
  Store& store() { return store_; }
  ToolHashes& tools() { return tools_; }
  const std::string& message_style() const { return options_.message_style; }
  void Count(const std::string& counter, int64_t amount = 1);

  // These fail, saying why, if a file cannot be hashed. A property labelled "source" names a file.
  StatusOr<Key> CompileKey(const std::vector<Property>& properties, const Words& tools);
  // The digest of the whole action, and of the contents of its inputs and tools.
  StatusOr<Key> ActionKey(const Action& action, const std::string& scratch);

  Lookup FindCompile(const Query& query);
  void SaveCompile(const Query& query, Words fingerprint, const FinishedRun& run);
  // For when `near.macros` have proved to be unused. Gives the hit, which later compiles then get
  // at once, however they define those macros.
  Lookup AdoptWithUnusedMacros(const Query& query, NearResult near);
  Lookup FindStep(const Query& query);
  void SaveStep(const Query& query, const FinishedRun& run);

  // Records the key as the latest for its identity, so that the next miss can say what changed.
  // Saving a result does that too.
  void Remember(const Query& query);

 private:
  using RemoteSearch = std::function<Lookup(const std::atomic<bool>& cancel)>;

  Status Complete(Key& key, const Words& tools);
  Lookup FindIn(ResultSource& source, const Query& query, const std::atomic<bool>& cancel);
  void SaveLocally(const Query& query, const StoredCompile& compile);
  void SaveEverywhere(const Query& query, const StoredCompile& compile);
  Lookup Unpack(Words record) const;
  Lookup AskRemote(Lookup own, RemoteSearch search);
  bool SharesStep(const Query& query) const;
  Miss WhatChanged(const Query& query);

  Options options_;
  Store store_;
  ToolHashes tools_;
  LocalResults local_;
  std::mutex mutex_;
  Counters counts_;
  std::unique_ptr<SharedResults> shared_;  // Null without a remote cache.
  std::unique_ptr<Patience> patience_;
};

}  // namespace gpucc
