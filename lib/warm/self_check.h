// Compares a warm run with a cold one: always under `warm = verify`, and otherwise for the first
// few runs of a program whose version gpucc has not been tested with.
#pragma once

#include <map>

#include "lib/warm/attempt.h"

namespace gpucc::warm {

// What a run gave: its outputs, messages and exit code, each under a name for people.
using Observation = std::map<std::string, std::string>;

// Removes the step's outputs if `takes_outputs`, so that the next run must write its own.
Observation Observe(const Attempt& attempt, const ProcessResult& result, bool takes_outputs);
// In words. Empty if there is none.
std::string FirstDifference(const Observation& warm, const Observation& cold);

// The verdict is kept in the cache, under the contents of the program.
class SelfCheck {
 public:
  explicit SelfCheck(const Attempt& attempt);

  bool HasFailed() const;
  bool IsNeededFor(const Success& warm) const;
  void Record(const Success& warm, bool agrees);

 private:
  Store& store_;
  std::string name_;  // Empty for a verified version.
  Words runs_;        // A word for each run that was compared.
};

}  // namespace gpucc::warm
