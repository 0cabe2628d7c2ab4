#include "lib/cluster/cluster_runner.h"

#include <malloc.h>

#include <ctime>

#include "lib/cluster/host_compiler_parts.h"
#include "lib/cluster/packing.h"
#include "lib/run/host_messages.h"
#include "lib/run/scheduler.h"
#include "lib/support/hash.h"
#include "lib/support/interrupt.h"

namespace gpucc {
namespace {

using Seconds = std::chrono::duration<double>;

// A step that has been executing for this long, and for that many times as long as expected, is
// stalled. Its worker may have died unnoticed.
constexpr double kLeastExecutionLimit = 60;
constexpr double kExecutionLimitFactor = 30;
constexpr int64_t kSecondsBetweenWarnings = 600;

// Rough, and rather too low.
double ExpectedSeconds(const Step& step) {
  const auto bytes = static_cast<double>(StampOf(step.action.inputs[0]).value_or(FileStamp{}).size);
  return step.hints.remote == Remote::kPtxas ? 0.02 + bytes / 500e3 : 0.5 + bytes / 2e6;
}

constexpr const char* kHasMessages = "the host compiler's messages quote local files";

}  // namespace

ClusterRunner::ClusterRunner(const Settings& settings, bool print_commands, Cache& cache,
                             Runner& local)
    : LocalRunner(Capture::kText, print_commands),
      settings_(settings.executor),
      client_(settings.executor, settings.cache_dir),
      cache_(cache),
      local_(local) {}

bool ClusterRunner::IsStalled(const Step& step) {
  const std::scoped_lock lock(mutex_);
  return stalled_.contains(&step);
}

void ClusterRunner::SetStalled(const Step& step, bool is_stalled) {
  const std::scoped_lock lock(mutex_);
  stalled_.erase(&step);
  if (is_stalled) stalled_.insert(&step);
}

// With no proxy to keep count, the cache does.
void ClusterRunner::WarnOfProxy(const Status& fault) {
  const std::scoped_lock lock(mutex_);
  const std::string key = HashWords({"proxy fault", Message(fault).str()});
  const int64_t now = std::time(nullptr);
  int64_t last = 0;
  llvm::to_integer(llvm::join(cache_.store().Load(key).value_or(Words{}), ""), last);
  if (std::abs(now - last) < kSecondsBetweenWarnings) return;
  cache_.store().Save(key, {Concat(now)});
  Say("warning", Concat("not using the cluster ", settings_.url, ": ", Message(fault)));
}

StatusOr<proxy::RemoteResult> ClusterRunner::Execute(const Step& step,
                                                     const proxy::RemoteCommand& command,
                                                     const std::atomic<bool>& cancel) {
  auto since = std::chrono::steady_clock::now();
  double patience = settings_.wait_seconds;
  const auto heed = [&](StringRef notice) {
    const auto now = std::chrono::steady_clock::now();
    if (notice == proxy::kBusy) patience = 0;
    if (notice == proxy::kQueued)
      std::tie(since, patience) = std::pair(now, settings_.wait_seconds);
    if (notice == proxy::kExecuting) {
      since = now;
      patience = std::max({kLeastExecutionLimit, settings_.wait_seconds,
                           kExecutionLimitFactor * command.expected_seconds});
    }
    SetStalled(step, Seconds(now - since).count() > patience);
  };
  StatusOr<proxy::RemoteResult> result = client_.Execute(command, cancel, heed);
  SetStalled(step, false);
  if (proxy::IsProxyFault(result.status())) WarnOfProxy(result.status());
  return result;
}

StatusOr<ProcessResult> ClusterRunner::RunOnWorker(const Plan& plan, const Step& step,
                                                   const Command& command,
                                                   const std::atomic<bool>& cancel,
                                                   StepOutcome& outcome) {
  const bool is_host_compile = step.hints.remote == Remote::kHostCompiler;
  cluster::HostCompilerParts parts{step.action};
  if (is_host_compile) {
    if (HostCompileHadMessages(cache_.store(), plan)) return Error(kHasMessages);
    GPUCC_ASSIGN(parts, cluster::TakeApart(step.action, command));
  }
  const cluster::Packing packing(
      parts.compiler, plan.scratch,
      step.hints.has_debug_information && step.hints.remote == Remote::kFrontEnd);
  GPUCC_ASSIGN(proxy::RemoteCommand remote, packing.Pack());
  remote.name = step.name;
  remote.source = plan.source;
  remote.expected_seconds = ExpectedSeconds(step);

  GPUCC_ASSIGN(const proxy::RemoteResult result, Execute(step, remote, cancel));
  if (result.exit_code != 0) {
    const std::scoped_lock lock(mutex_);
    failures_[&step] = Concat("exit code ", result.exit_code, result.err.empty() ? "" : ": ",
                              StringRef(result.err).split('\n').first);
    return Error("it failed on the worker");
  }
  if (is_host_compile && !result.err.empty()) return Error(kHasMessages);
  GPUCC_ASSIGN(ProcessResult process, packing.Unpack(result));
  if (parts.assembler) {
    const double seconds = process.cpu_seconds;
    GPUCC_ASSIGN(process, RunProcess(*parts.assembler, Capture::kText, &cancel));
    if (!process.ok()) return Error("the assembler failed");
    process.cpu_seconds += seconds;
  }
  cache_.Count(result.was_cached ? kClusterHitsCounter : kClusterStepsCounter);
  outcome.reused = result.was_cached;
  outcome.worker = result.worker.empty() ? "unnamed" : result.worker;
  return process;
}

StatusOr<ProcessResult> ClusterRunner::RunProgram(const Plan& plan, const Step& step,
                                                  const Command& command,
                                                  const std::atomic<bool>& cancel,
                                                  StepOutcome& outcome) {
  StatusOr<ProcessResult> process = RunOnWorker(plan, step, command, cancel, outcome);
  if (process.ok()) return process;
  if (!cancel && !WasInterrupted()) outcome.why_declined = Message(process.status());
  return absl::CancelledError("it was not run");
}

StepOutcome ClusterRunner::Run(const Plan& plan, const Step& step,
                               const std::atomic<bool>& cancel) {
  if (step.hints.remote != Remote::kNever) return LocalRunner::Run(plan, step, cancel);
  const std::string& why = step.hints.why_not_remote;
  if (why == kTakenFromCluster) std::ignore = client_.Ask({proxy::kNoteStall}, cancel);
  StepOutcome outcome = local_.Run(plan, step, cancel);
  malloc_trim(0);  // Hundreds of processes may soon be waiting for the cluster.
  if (why.empty() || absl::IsCancelled(outcome.status)) return outcome;

  cache_.Count(kKeptStepsCounter);
  cache_.Count(Concat(kKeptStepsCounter, ": ", StringRef(why).split('\n').first));
  outcome.why_not_remote = ReplaceAll(why, "\nnote:", ":");
  if (!outcome.status.ok()) return outcome;
  if (why == kHasMessages) NoteHostCompile(cache_.store(), plan, outcome.process);
  std::unique_lock lock(mutex_);
  if (const auto failure = failures_.extract(&step)) {
    lock.unlock();
    std::ignore =
        client_.Ask({proxy::kNoteFailure,
                     Concat(step.name, " fails there and not here, with ", failure.mapped())},
                    cancel);
  }
  return outcome;
}

}  // namespace gpucc
