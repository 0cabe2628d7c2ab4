// One GPU source on its way through the cache and the planner to its outputs.
#pragma once

#include <optional>

#include "driver/step_log.h"
#include "lib/cache/cache.h"
#include "lib/job/gpu_job.h"

namespace gpucc {

class GpuUnit {
 public:
  // `cache` may be null.
  GpuUnit(GpuJob job, Cache* cache, StepLog& step_log);
  GpuUnit(const GpuUnit&) = delete;

  // True if a full hit has done the whole job.
  bool RestoreFromCache();
  // Null unless the remote cache is still being asked. If its answer is a hit, the plan can stop.
  const LateAnswer* late_answer() const { return lookup_.late.get(); }
  bool RestoreLateHit();

  StatusOr<const Plan*> MakePlan();
  const Plan& plan() const { return plan_; }
  const std::optional<Query>& query() const { return query_; }

  // Delivers and caches the outputs, or removes the partial ones. `printed` is what the steps said.
  Status Finish(bool succeeded, const ProcessResult& printed);

 private:
  std::string FingerprintPath() const { return job_.scratch + "/fingerprint"; }
  StatusOr<Query> MakeQuery();
  bool Deliver(Lookup lookup);
  Status KeepIntermediates() const;

  GpuJob job_;
  Cache* cache_;
  StepLog& step_log_;
  std::optional<Query> query_;                      // Empty if no full hit is possible.
  CompilerFamily family_ = CompilerFamily::kOther;  // Of the compiler that preprocesses.
  Lookup lookup_;
  std::chrono::system_clock::time_point start_ = std::chrono::system_clock::now();
  Plan plan_;
  int64_t started_ = 0;  // By FileClockNow(), before the first step.
};

}  // namespace gpucc
