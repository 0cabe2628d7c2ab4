// A place that holds results: the local store or the remote cache.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <variant>

#include "lib/cache/fingerprint.h"

namespace gpucc {

struct StoredCompile {
  Words fingerprint;
  Words result;  // As PackResult gives it.
};

// Keys are digests. A miss with no cause means that the key is unknown there.
class ResultSource {
 public:
  using Checker = std::function<FingerprintCheck(Words& fingerprint)>;

  virtual ~ResultSource() = default;
  // Of the compiles under `key`, the first whose fingerprint `check` finds unchanged.
  virtual std::variant<StoredCompile, Miss> FindCompile(const std::string& key,
                                                        const Checker& check,
                                                        const std::atomic<bool>& cancel) = 0;
  // The record of a key, or nothing.
  virtual Words FindKey(const std::string& name, const std::atomic<bool>& cancel) = 0;
};

}  // namespace gpucc
