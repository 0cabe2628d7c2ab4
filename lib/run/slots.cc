#include "lib/run/slots.h"

#include "lib/run/jobserver.h"
#include "lib/run/machine_budget.h"
#include "lib/support/environment.h"
#include "lib/support/resources.h"

namespace gpucc {
namespace {

class LimitedPool : public SlotPool {
 public:
  LimitedPool(size_t count, std::unique_ptr<SlotPool> shared)
      : free_(count), shared_(std::move(shared)) {}

  std::optional<Slot> TryAcquire() override { return Take(&SlotPool::TryAcquire); }
  std::optional<Slot> TryAcquireAlone() override { return Take(&SlotPool::TryAcquireAlone); }
  void KeepAlive() override {
    if (shared_) shared_->KeepAlive();
  }

 private:
  std::optional<Slot> Take(std::optional<Slot> (SlotPool::*acquire)()) {
    if (free_ == 0) return std::nullopt;
    const auto inner = std::make_shared<std::optional<Slot>>();
    if (shared_) {
      *inner = (*shared_.*acquire)();
      if (!*inner) return std::nullopt;
    }
    --free_;
    return Slot([this, inner] { ++free_; });
  }

  size_t free_;
  std::unique_ptr<SlotPool> shared_;
};

}  // namespace

std::unique_ptr<SlotPool> LimitSlots(size_t count, std::unique_ptr<SlotPool> shared) {
  return std::make_unique<LimitedPool>(count, std::move(shared));
}

std::unique_ptr<SlotPool> OpenSlotPool(unsigned jobs) {
  // Bazel, known by its $PWD, counts an action as one core unless the rule says otherwise.
  if (GetEnv("PWD") == "/proc/self/cwd") return LimitSlots(std::max(jobs, 1U));

  const MakeFlags make = ParseMakeFlags(GetEnv("MAKEFLAGS"));
  if (std::unique_ptr<SlotPool> jobserver = ConnectToJobserver(make)) {
    return jobs == 0 ? std::move(jobserver) : LimitSlots(jobs, std::move(jobserver));
  }
  std::vector<int> cpus = UsableCpus();
  // Before 4.4, make closes the jobserver's pipe for ordinary recipes, but still tells its -j.
  if (jobs == 0 && make.jobs != 0 && make.jobs < cpus.size()) cpus.resize(make.jobs);
  while (cpus.size() < jobs) cpus.push_back(cpus.back() + 1);
  return LimitSlots(jobs == 0 ? cpus.size() : jobs, JoinMachineBudget(cpus, MachineBudgetFolder()));
}

}  // namespace gpucc
