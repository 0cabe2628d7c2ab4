// Runners carry out one step at a time. They stack: the caching runner passes a miss on to another.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "lib/action/plan.h"

namespace gpucc {

// How the machine may have caused a step to fail.
enum class Shortage {
  kNone,
  kKilled,   // By SIGKILL, which is how the kernel reclaims memory.
  kRefused,  // It was denied a process, a thread, a file descriptor or memory.
};

struct StepOutcome {
  Status status;
  ProcessResult process;
  std::vector<Step> expansion;
  Shortage shortage = Shortage::kNone;
  bool reused = false;
  bool may_be_stored = true;
  // If set, the cluster has not run the step, and it is to run again with a local slot.
  std::string why_declined;
  // These are shown under --gpucc-explain=1.
  std::string remark;
  std::string start;   // Whether the program started warm or cold, and why.
  std::string worker;  // Empty if it ran on this machine.
  std::string why_not_remote;
};

class Runner {
 public:
  virtual ~Runner() = default;
  // Called from several threads at once. Must return soon after `cancel` becomes true.
  virtual StepOutcome Run(const Plan& plan, const Step& step, const std::atomic<bool>& cancel) = 0;
};

}  // namespace gpucc
