// Runs the programs of steps on a remote-execution cluster. See docs/cluster.md.
//
// Only a clean success is taken from a worker. Whatever else happens, the runner declines the step,
// and the scheduler runs it again with a local slot. So an error always comes from a local run.
#pragma once

#include <mutex>
#include <set>

#include "lib/cache/cache.h"
#include "lib/options/settings.h"
#include "lib/proxy/client.h"
#include "lib/run/local_runner.h"

namespace gpucc {

// The cache's statistics. A reason is counted as "steps kept here: REASON".
inline constexpr const char* kClusterStepsCounter = "steps on the cluster";
inline constexpr const char* kClusterHitsCounter = "steps from its cache";
inline constexpr const char* kKeptStepsCounter = "steps kept here";

class ClusterRunner : public LocalRunner {
 public:
  // `local` gets the steps that are not for the cluster.
  ClusterRunner(const Settings& settings, bool print_commands, Cache& cache, Runner& local);

  StepOutcome Run(const Plan& plan, const Step& step, const std::atomic<bool>& cancel) override;
  // For Machine::is_stalled.
  bool IsStalled(const Step& step);

 private:
  StatusOr<ProcessResult> RunProgram(const Plan& plan, const Step& step, const Command& command,
                                     const std::atomic<bool>& cancel,
                                     StepOutcome& outcome) override;
  StatusOr<ProcessResult> RunOnWorker(const Plan& plan, const Step& step, const Command& command,
                                      const std::atomic<bool>& cancel, StepOutcome& outcome);
  StatusOr<proxy::RemoteResult> Execute(const Step& step, const proxy::RemoteCommand& command,
                                        const std::atomic<bool>& cancel);
  void SetStalled(const Step& step, bool is_stalled);
  void WarnOfProxy(const Status& fault);

  const ExecutorSettings& settings_;
  proxy::Client client_;
  Cache& cache_;
  Runner& local_;
  std::mutex mutex_;
  std::set<const Step*> stalled_;
  std::map<const Step*, std::string> failures_;  // What the steps that failed on a worker said.
};

}  // namespace gpucc
