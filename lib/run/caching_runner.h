// Takes a step's result from the cache, or else has another runner make it, and stores it.
//
// Most actions read only their inputs, so their key alone finds the result. An action that finds
// headers by itself, as clang does, is stored with a fingerprint of the files that it read, as a
// whole compile is. Otherwise its source would have to be preprocessed just to compute the key.
#pragma once

#include "lib/cache/cache.h"
#include "lib/run/runner.h"

namespace gpucc {

// The CPU time that the reused results took to make.
inline constexpr const char* kMillisecondsSavedCounter = "milliseconds saved";

class CachingRunner : public Runner {
 public:
  // With a null `cache`, every step is passed on.
  CachingRunner(Cache* cache, Runner& next) : cache_(cache), next_(next) {}

  StepOutcome Run(const Plan& plan, const Step& step, const std::atomic<bool>& cancel) override;

 private:
  // Restores the action's outputs and sets `outcome`, if `lookup` is a hit that can be restored.
  bool Reuse(const Lookup& lookup, const Action& action, StepOutcome& outcome);

  Cache* cache_;
  Runner& next_;
};

// Cancels a plan's steps as soon as the remote cache's late answer about the whole plan is a hit.
class RacingRunner : public Runner {
 public:
  using Rivals = std::map<const Plan*, const LateAnswer*>;
  RacingRunner(Rivals rivals, Runner& next) : rivals_(std::move(rivals)), next_(next) {}

  StepOutcome Run(const Plan& plan, const Step& step, const std::atomic<bool>& cancel) override;

 private:
  Rivals rivals_;
  Runner& next_;
};

// A file that an option of `step` names, as in --report=FILE, and that was written since `started`.
// A hit would not bring it back. Empty if there is none.
std::string UndeclaredOutput(const Plan& plan, const Step& step, int64_t started);

}  // namespace gpucc
