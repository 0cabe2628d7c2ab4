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

// Of all the descendants that have been waited for.
double ChildrenCpuSeconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

void ReapOrphans() {
  const auto deadline = std::chrono::steady_clock::now() + kGraceForOrphans;
  for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (ended > 0) continue;
    if (WasInterrupted() || std::chrono::steady_clock::now() > deadline) KillChildren();
    std::this_thread::sleep_for(10ms);
  }
}

}  // namespace

StatusOr<ProcessResult> RunMeasured(const Command& command) {
  // Makes this process, rather than init, the parent of every orphan below it.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const double before = ChildrenCpuSeconds();
  StatusOr<ProcessResult> result = RunProcess(command);
  ReapOrphans();
  if (result.ok()) result->cpu_seconds = ChildrenCpuSeconds() - before;
  return result;
}

}  // namespace gpucc
