// Early cut-off: after a comment has changed or lines have moved, no compiler runs.
//
// The preprocessor runs, and its texts are digested without their line numbers. If an earlier
// compile with the same options had the same digest, its object is used. Only a compile without
// messages is stored, since those have line numbers.
#pragma once

#include <map>
#include <mutex>

#include "lib/cache/cache.h"
#include "lib/run/runner.h"

namespace gpucc {

class CutOffRunner : public Runner {
 public:
  // If `verifies`, the steps run all the same, and Finish() compares.
  CutOffRunner(Cache* cache, bool verifies, Runner& next)
      : cache_(cache), verifies_(verifies), next_(next) {}

  // Before any step runs. `query` is the one for a full hit.
  void Add(const Plan& plan, const Query& query);
  StepOutcome Run(const Plan& plan, const Step& step, const std::atomic<bool>& cancel) override;
  // For a plan that has succeeded: stores its result. `printed` is what its steps said.
  Status Finish(const Plan& plan, const ProcessResult& printed);

 private:
  struct State {
    Query query;
    int64_t started = FileClockNow();
    bool is_looked_up = false;
    bool has_digest = false;
    std::optional<CachedResult> hit;
  };
  void LookUp(const Plan& plan, State& state);

  Cache* cache_;
  bool verifies_;
  Runner& next_;
  std::mutex mutex_;
  std::map<const Plan*, State> states_;
};

}  // namespace gpucc
