// The cache on disk: records under hashed keys, shared by any number of processes.
//
//     DIR/v1/ab/ab...    an entry
//     DIR/v1/counters    statistics, with the total size
//
// Entries appear by rename and are verified on every read, and their times give the order of use.
// No operation fails: what cannot be read is a miss, and what cannot be written is not kept.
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

  // Creates the folder if it can. False if there is nothing to read and no way to write.
  bool Prepare() const;

  // `key` is a digest.
  std::optional<Words> Load(const std::string& key) const;
  void Save(const std::string& key, ArrayRef<std::string> record);

  // Adds to the counters, and trims if the cache has outgrown its bound.
  void Commit(Counters changes);
  Counters ReadCounters() const;

  // Removes the least recently used entries until the rest fit.
  void Trim();
  // Removes what gpucc wrote, and nothing else.
  void Clear();

 private:
  std::string PathOf(const std::string& key) const;
  void Shrink(uint64_t goal);

  std::string root_;
  uint64_t max_bytes_;
};

}  // namespace gpucc
