#include "lib/run/slots.h"

#include <future>
#include <numeric>
#include <thread>

#include "lib/run/jobserver.h"
#include "lib/run/machine_budget.h"
#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "lib/support/process_tree.h"
#include "lib/support/resources.h"

namespace gpucc {
namespace {

class CountedPool : public SlotPool {
 public:
  explicit CountedPool(size_t count) : free_(count) {}

  Slot TryAcquire() override {
    if (free_ == 0) return nullptr;
    --free_;
    return {this, [this](void*) { ++free_; }};
  }

 private:
  size_t free_;
};

// Each of its slots is one from both pools.
class BothPools : public SlotPool {
 public:
  BothPools(std::unique_ptr<SlotPool> first, std::unique_ptr<SlotPool> second)
      : first_(std::move(first)), second_(std::move(second)) {}

  Slot TryAcquire() override { return Take(&SlotPool::TryAcquire); }
  Slot TryAcquireAlone() override { return Take(&SlotPool::TryAcquireAlone); }
  void KeepAlive() override {
    first_->KeepAlive();
    second_->KeepAlive();
  }

 private:
  Slot Take(Slot (SlotPool::*acquire)()) {
    const Slot first = first_->TryAcquire();
    const Slot second = first ? (*second_.*acquire)() : nullptr;
    return second ? std::make_shared<std::pair<Slot, Slot>>(first, second) : nullptr;
  }

  std::unique_ptr<SlotPool> first_;
  std::unique_ptr<SlotPool> second_;
};

std::unique_ptr<SlotPool> Both(std::unique_ptr<SlotPool> first, std::unique_ptr<SlotPool> second) {
  return second ? std::make_unique<BothPools>(std::move(first), std::move(second))
                : std::move(first);
}

// Before 4.4, make closes the jobserver's pipe for ordinary recipes, but MAKEFLAGS still has its
// -j. So the gpucc processes below one make share a budget of that size, in a folder named after
// make's process id. If two builds get the same folder, they only slow each other down.
std::unique_ptr<SlotPool> JoinBudgetOfMake(unsigned jobs) {
  const std::string parent = MachineBudgetFolder();
  const std::string folder = Concat(parent, "/make", OutermostAncestorNamed("make") % 256);
  if (jobs == 1 || parent.empty() || !CreateDirectories(folder).ok()) return LimitSlots(jobs);
  std::vector<int> numbers(jobs);
  std::iota(numbers.begin(), numbers.end(), 0);
  return JoinMachineBudget(numbers, folder);
}

std::vector<int> CpusFor(unsigned jobs) {
  std::vector<int> cpus = UsableCpus();
  while (cpus.size() < jobs) cpus.push_back(cpus.back() + 1);
  return cpus;
}

}  // namespace

std::unique_ptr<SlotPool> LimitSlots(size_t count) { return std::make_unique<CountedPool>(count); }

std::unique_ptr<SlotPool> OpenSlotPool(unsigned jobs) {
  // Bazel counts an action as one core unless the rule says otherwise.
  if (IsRunByBazel()) return LimitSlots(std::max(jobs, 1U));

  const MakeFlags make = ParseMakeFlags(GetEnv("MAKEFLAGS"));
  if (std::unique_ptr<SlotPool> jobserver = ConnectToJobserver(make)) {
    return jobs == 0 ? std::move(jobserver) : Both(LimitSlots(jobs), std::move(jobserver));
  }
  const std::vector<int> cpus = CpusFor(jobs);
  std::unique_ptr<SlotPool> pool = LimitSlots(jobs == 0 ? cpus.size() : jobs);
  if (jobs == 0 && make.jobs != 0 && make.jobs < cpus.size())
    pool = Both(std::move(pool), JoinBudgetOfMake(make.jobs));
  return Both(std::move(pool), JoinMachineBudget(cpus, MachineBudgetFolder()));
}

std::unique_ptr<SlotPool> OpenSlotPoolBesideCluster(unsigned jobs) {
  const std::vector<int> cpus = CpusFor(jobs);
  return Both(LimitSlots(jobs == 0 ? cpus.size() : jobs),
              JoinMachineBudget(cpus, MachineBudgetFolder(), /*is_patient=*/true));
}

void RunInSlot(SlotPool& pool, const std::atomic<bool>& cancel, const std::function<void()>& work) {
  constexpr std::chrono::milliseconds kPoll(100);
  Slot slot;
  while (!cancel && !WasInterrupted() && !(slot = pool.TryAcquire()))
    std::this_thread::sleep_for(kPoll);
  // Deferred if no thread can be had.
  std::future<void> done = std::async(std::launch::async | std::launch::deferred, work);
  while (done.wait_for(kPoll) == std::future_status::timeout) pool.KeepAlive();
  done.get();
}

}  // namespace gpucc
