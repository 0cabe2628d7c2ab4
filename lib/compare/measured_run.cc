#include "lib/compare/measured_run.h"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <chrono>
#include <thread>

#include "lib/support/interrupt.h"
#include "lib/support/process_tree.h"
#include "lib/support/resources.h"

namespace gpucc {
namespace {

using namespace std::chrono_literals;

constexpr auto kGraceForOrphans = 10s;

}  // namespace

void AdoptOrphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

pid_t WaitForChild(double& cpu_seconds, int options) {
  rusage usage{};
  const pid_t child = wait4(-1, nullptr, options, &usage);
  cpu_seconds = CpuSeconds(usage);
  return child;
}

double ReapOrphans() {
  const auto deadline = std::chrono::steady_clock::now() + kGraceForOrphans;
  double cpu_seconds = 0;
  double seconds = 0;
  for (pid_t ended = 0; (ended = WaitForChild(seconds, WNOHANG)) >= 0;) {
    cpu_seconds += seconds;
    if (ended > 0) continue;
    if (WasInterrupted() || std::chrono::steady_clock::now() > deadline) KillChildren();
    std::this_thread::sleep_for(10ms);
  }
  return cpu_seconds;
}

StatusOr<ProcessResult> RunMeasured(const Command& command) {
  AdoptOrphans();
  StatusOr<ProcessResult> result = RunProcess(command);
  const double of_orphans = ReapOrphans();
  if (result.ok()) result->cpu_seconds += of_orphans;
  return result;
}

StatusOr<ProcessResult> RunLeavingOrphans(const Command& command) {
  prctl(PR_SET_CHILD_SUBREAPER, 0);
  return RunProcess(command);
}

}  // namespace gpucc
