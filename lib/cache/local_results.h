// Whole compiles in the local store. A key leads to a manifest, which names the fingerprints of its
// compiles, and each of those leads to a result.
#pragma once

#include "lib/cache/result_source.h"
#include "lib/cache/store.h"

namespace gpucc {

class LocalResults : public ResultSource {
 public:
  explicit LocalResults(Store& store) : store_(store) {}

  std::variant<StoredCompile, Miss> FindCompile(const std::string& key, const Checker& check,
                                                const std::atomic<bool>& cancel) override;
  Words FindKey(const std::string& name, const std::atomic<bool>& cancel) override;

  void SaveCompile(const std::string& key, const StoredCompile& compile);

 private:
  void PutFirstInManifest(const std::string& key, const std::string& entry);

  Store& store_;
};

}  // namespace gpucc
