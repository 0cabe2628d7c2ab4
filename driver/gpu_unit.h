// One GPU source on its way through the cache and the planner to its outputs.
#pragma once

#include <optional>

#include "driver/journal.h"
#include "lib/backends/gpu_job.h"
#include "lib/cache/cache.h"

namespace gpucc {

class GpuUnit {
 public:
  // `cache` may be null.
  GpuUnit(GpuJob job, Cache* cache, Journal& journal);
  GpuUnit(const GpuUnit&) = delete;

  // True if a full hit has done the whole job.
  bool RestoreFromCache();

  StatusOr<const Plan*> MakePlan();
  const Plan& plan() const { return plan_; }

  // Delivers and caches the outputs, or removes the partial ones. `printed` is what the steps said.
  Status Finish(bool succeeded, const ProcessResult& printed);

 private:
  void AddFingerprintStep();
  Status KeepIntermediates() const;

  GpuJob job_;
  Cache* cache_;
  Journal& journal_;
  std::optional<Key> key_;
  Plan plan_;
  int64_t started_ = 0;  // By FileClockNow(), before the first step.
  StatusOr<Words> fingerprint_ = Error("it depends on more than files");
};

}  // namespace gpucc
