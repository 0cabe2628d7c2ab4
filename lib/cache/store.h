// The cache on disk: records under hashed keys, shared by any number of processes.
//
//     DIR/v2/ab/ab...       an entry
//     DIR/v2/ab/counters    the size of this shard, and a share of the statistics
//     DIR/v2/large/ab...    a file that a compiler reads in place, such as a precompiled header
//
// Entries appear by rename and are verified on every read, and their times give the order of use.
// No lock covers more than one file of counters. No operation fails: what cannot be read is a miss,
// and what cannot be written is not kept.
//
// What format 1 left in DIR/v1 is never read, but is counted, trimmed and cleared with the rest.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

using Counters = std::map<std::string, int64_t>;
inline constexpr const char* kSizeCounter = "bytes";

class Store {
 public:
  Store(const std::string& folder, uint64_t max_bytes);

  const std::string& folder() const { return folder_; }
  uint64_t max_bytes() const { return max_bytes_; }

  // Creates the folder if it can. False if there is nothing to read and no way to write.
  bool Prepare() const;

  // `key` is a digest.
  std::optional<Words> Load(const std::string& key) const;
  void Save(const std::string& key, ArrayRef<std::string> record);

  // A blob is the contents of a file, stored once under its digest. Saving gives that digest.
  std::optional<std::string> LoadBlob(const std::string& digest) const;
  std::string SaveBlob(const std::string& bytes);

  // Large files are kept as they are, so whoever uses one must verify it, and update its time. They
  // may take up to two fifths of the bound. Their writers' temporary files start with ".gpucc-".
  std::string LargeFolder() const { return folder_ + "/v2/large"; }
  uint64_t max_large_bytes() const { return max_bytes_ / 5 * 2; }
  // To be called when one has been added.
  void TrimLargeFiles();

  // Adds to the counters. If this process has made the cache outgrow its bound, it also trims: a
  // large cache only in part, so that no compile waits for long.
  void Commit(const Counters& changes);
  Counters ReadCounters() const;

  // Removes the least recently used entries until the rest fit.
  void Trim();
  // Removes what gpucc wrote, and nothing else.
  void Clear();
  void ZeroStatistics();

 private:
  std::string ShardOf(StringRef key) const;
  Words CounterFiles() const;
  void Shrink(uint64_t goal, size_t max_entries);

  std::string folder_;
  uint64_t max_bytes_;
  // Whether this process wrote to a shard that holds over half its share of the bound. Entries are
  // spread evenly, so until then there is no need to add up the shards' sizes.
  std::atomic<bool> may_be_full_ = false;
};

}  // namespace gpucc
