// Runs the steps of some plans in parallel, longest chain first, within slots and memory.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "lib/run/runner.h"
#include "lib/run/slots.h"
#include "lib/support/resources.h"

namespace gpucc {

struct StepRecord {
  const Plan* plan = nullptr;
  Step step;
  StepOutcome outcome;
  std::chrono::system_clock::time_point start;
  std::chrono::system_clock::time_point end;
};

struct Machine {
  SlotPool& slots;
  Runner& runner;
  std::function<std::optional<uint64_t>()> available_memory = [] { return AvailableMemory(); };
  // Set if the runner sends steps to a cluster. Those need no slot. It tells whether such a step
  // has waited there for so long that it should rather take a free one.
  std::function<bool(const Step&)> is_stalled;
};

// Hints::why_not_remote for a step that did.
inline constexpr const char* kTakenFromCluster = "it waited too long for the cluster";

struct RunReport {
  Status status;                           // The first failure.
  std::map<const Plan*, Status> failures;  // The first of each plan that did not finish.
  std::vector<StepRecord> records;         // In the plans' order. Cancelled steps are left out.
};

// A failure cancels its plan's running steps and starts no more of them, and an interrupt does so
// for all plans. A step that fails from a shortage is tried once more, alone. A failure after a
// shortcut does not count: see Step::recovery.
RunReport RunPlans(const std::vector<const Plan*>& plans, const Machine& machine);

}  // namespace gpucc
