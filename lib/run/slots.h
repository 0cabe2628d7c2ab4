// Permission to run one more compiler.
#pragma once

#include <atomic>
#include <functional>
#include <memory>

namespace gpucc {

// Its deleter gives it back. Null if none could be had.
using Slot = std::shared_ptr<void>;

// Used by one thread. No call blocks: the scheduler asks again. It must outlive its slots.
class SlotPool {
 public:
  virtual ~SlotPool() = default;

  virtual Slot TryAcquire() = 0;
  // For a step that must have the machine to itself. The caller holds no other slot.
  virtual Slot TryAcquireAlone() { return TryAcquire(); }
  // Called several times a second while steps run.
  virtual void KeepAlive() {}
};

std::unique_ptr<SlotPool> LimitSlots(size_t count);

// make's jobserver if there is one, else the budget that the user's gpucc processes share.
// `jobs` is the setting.
std::unique_ptr<SlotPool> OpenSlotPool(unsigned jobs);
// For a build that uses a cluster, and so runs far more jobs than this machine has cores: only the
// user's budget.
std::unique_ptr<SlotPool> OpenSlotPoolBesideCluster(unsigned jobs);

// Waits for a slot, and holds it while `work` runs. After an interrupt, or once `cancel` is true,
// it runs without one, and must return at once.
void RunInSlot(SlotPool& pool, const std::atomic<bool>& cancel, const std::function<void()>& work);

}  // namespace gpucc
