// Runs the steps of some plans in parallel, longest chain first, within slots and memory.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/plan/plan.h"
#include "lib/run/slots.h"

namespace gpucc {

struct StepOutcome {
  Status status;
  ProcessResult process;
  std::optional<Step> successor;  // Takes the step's place.
  bool killed = false;            // By SIGKILL, which is how the kernel reclaims memory.
  bool reused = false;
  std::string why_not_reused;
};

struct StepRecord {
  const Plan* plan = nullptr;
  Step step;
  StepOutcome outcome;
  std::chrono::system_clock::time_point start;
  std::chrono::system_clock::time_point end;
};

struct Machine {
  SlotPool& slots;
  // Called on a thread of its own. Must return soon after `cancel` becomes true.
  std::function<StepOutcome(const Plan&, const Step&, const std::atomic<bool>& cancel)> execute;
  std::function<std::optional<uint64_t>()> available_memory;
};

struct RunReport {
  Status status;                           // The first failure.
  std::map<const Plan*, Status> failures;  // The first of each plan that did not finish.
  std::vector<StepRecord> records;  // Of the steps that ended by themselves, in the plans' order.
};

// A failure cancels its plan's running steps and starts no more of them, and an interrupt does so
// for all plans. A step that was killed is tried once more, alone. A failure after a shortcut does
// not count: see Step::fallback.
RunReport RunPlans(const std::vector<const Plan*>& plans, const Machine& machine);

}  // namespace gpucc
