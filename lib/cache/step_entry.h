// One step's place in the cache.
//
// Most steps read only their inputs, so a key finds the result. A step that reads headers itself is
// kept as a whole compile is, with a fingerprint: that spares it a preprocessing run for the key.
#pragma once

#include <cstdint>
#include <string>

#include "lib/cache/cache.h"

namespace gpucc {

// A file that an option of `step` names, as in --report=FILE, and that was written since `started`.
// A hit would not bring it back. Empty if there is none.
std::string UndeclaredOutput(const Plan& plan, const Step& step, int64_t started);

class StepEntry {
 public:
  // Make it before the step runs.
  StepEntry(Cache& cache, const Plan& plan, const Step& step);

  Lookup Find();
  void Save(const std::string& messages, double cpu_seconds = 0);

 private:
  StatusOr<Key> KeyWithoutRareMacro() const;
  std::string Identity() const { return plan_.identity + step_.Title(); }

  Cache& cache_;
  const Plan& plan_;
  const Step& step_;
  int64_t started_;
  StatusOr<Key> key_;
};

}  // namespace gpucc
