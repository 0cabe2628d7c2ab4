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
};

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
