#include "lib/compare/measured_run.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <chrono>
#include <thread>

#include "lib/support/interrupt.h"
#include "lib/support/process_tree.h"

namespace gpucc {
namespace {

using namespace std::chrono_literals;

constexpr auto kGraceForOrphans = 10s;

double CpuSeconds(const rusage& usage) {
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

}  // namespace

void AdoptOrphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

pid_t WaitForChild(double& cpu_seconds) {
  rusage usage{};
  const pid_t child = wait4(-1, nullptr, 0, &usage);
  cpu_seconds = CpuSeconds(usage);
  return child;
}

double ReapOrphans() {
  const auto deadline = std::chrono::steady_clock::now() + kGraceForOrphans;
  double cpu_seconds = 0;
  rusage usage{};
  for (pid_t ended = 0; (ended = wait4(-1, nullptr, WNOHANG, &usage)) >= 0;) {
    if (ended > 0) {
      cpu_seconds += CpuSeconds(usage);
      continue;
    }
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
