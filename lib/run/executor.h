// Carries out one step: from the cache if it can, else by running it.
#pragma once

#include "lib/cache/cache.h"
#include "lib/run/scheduler.h"

namespace gpucc {

struct Executor {
  Cache* cache = nullptr;  // Null: off.
  bool coloured = false;
  bool print_commands = false;

  StepOutcome operator()(const Plan& plan, const Step& step, const std::atomic<bool>& cancel) const;
};

// Writes the command to stderr, as -v does.
void PrintCommand(const Command& command);

}  // namespace gpucc
