// Runs steps on this machine, and starts their programs warm where it can. See docs/warm.md.
#pragma once

#include "lib/run/local_runner.h"
#include "lib/warm/attempt.h"

namespace gpucc {

// The cache's statistics. A cold start's reason is counted as "cold starts: REASON".
inline constexpr const char* kWarmStartsCounter = "warm starts";
inline constexpr const char* kColdStartsCounter = "cold starts";

class WarmRunner : public LocalRunner {
 public:
  // With a null `cache`, every program starts cold.
  WarmRunner(Capture capture, bool print_commands, Cache* cache, const Settings& settings)
      : LocalRunner(capture, print_commands), cache_(cache), settings_(settings) {}

 private:
  StatusOr<ProcessResult> RunProgram(const Plan& plan, const Step& step, const Command& command,
                                     const std::atomic<bool>& cancel,
                                     StepOutcome& outcome) override;
  StatusOr<ProcessResult> RunCold(const warm::Attempt& attempt, StringRef why,
                                  StepOutcome& outcome);

  Cache* cache_;
  const Settings& settings_;
};

}  // namespace gpucc
