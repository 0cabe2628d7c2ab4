#include "lib/warm/warm_runner.h"

#include "lib/run/host_messages.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/warm/front_end.h"
#include "lib/warm/host_compile.h"
#include "lib/warm/self_check.h"
#include "llvm/Support/FileSystem.h"

namespace gpucc {
namespace {

// Gives the explanation.
std::string CountColdStart(Cache& cache, StringRef why) {
  cache.Count(kColdStartsCounter);
  cache.Count(Concat(kColdStartsCounter, ": ", why.split('\n').first));
  return Concat("cold, as ", why);
}

}  // namespace

StatusOr<ProcessResult> WarmRunner::RunCold(const warm::Attempt& attempt, StringRef why,
                                            StepOutcome& outcome) {
  outcome.start = CountColdStart(*cache_, why);
  GPUCC_ASSIGN(ProcessResult result, RunProcess(attempt.command, capture(), &attempt.cancel));
  result.cpu_seconds += attempt.cpu_seconds;
  if (attempt.step.hints.warm_start == WarmStart::kGcc)
    NoteHostCompile(cache_->store(), attempt.plan, result);
  return result;
}

StatusOr<ProcessResult> WarmRunner::RunProgram(const Plan& plan, const Step& step,
                                               const Command& command,
                                               const std::atomic<bool>& cancel,
                                               StepOutcome& outcome) {
  if (cache_ == nullptr || step.hints.warm_start == WarmStart::kNone)
    return RunProcess(command, capture(), &cancel);
  warm::Attempt attempt{plan,    step,      command, capture(),
                        *cache_, settings_, cancel,  JoinPath(plan.scratch, RandomName())};
  warm::SelfCheck self_check(attempt);
  if (self_check.HasFailed())
    return RunCold(attempt, "this version of the program failed the self-check", outcome);
  if (!CreateDirectories(attempt.folder).ok())
    return RunCold(attempt, "a temporary file cannot be written", outcome);
  StatusOr<warm::Success> warm = step.hints.warm_start == WarmStart::kGcc
                                     ? warm::RunHostCompile(attempt)
                                     : warm::RunFrontEnd(attempt);
  std::ignore = llvm::sys::fs::remove_directories(attempt.folder);
  if (absl::IsCancelled(warm.status())) return warm.status();
  if (!warm.ok()) return RunCold(attempt, Message(warm.status()), outcome);

  const bool verifies = settings_.warm == Shortcut::kVerify;
  if (verifies || self_check.IsNeededFor(*warm)) {
    const warm::Observation seen = warm::Observe(attempt, warm->process, /*takes_outputs=*/true);
    GPUCC_ASSIGN(warm->process, RunProcess(command, capture(), &cancel));
    attempt.cpu_seconds += warm->process.cpu_seconds;
    const std::string difference =
        warm::FirstDifference(seen, warm::Observe(attempt, warm->process, /*takes_outputs=*/false));
    if (!difference.empty() && verifies) {
      return Error(Concat(step.Title(), " for '", plan.source, "' differs when it starts warm"),
                   {difference, "this is a bug in gpucc; compile with --gpucc-warm=0"});
    }
    // A run that was killed shows nothing about the warm one.
    if (warm->process.signal == 0) self_check.Record(*warm, difference.empty());
    outcome.start = "; checked against a cold run";
  } else {
    outcome.reused = warm->is_cut_off;
  }
  if (warm->bytes_skipped == 0) {
    outcome.start.insert(0, CountColdStart(*cache_, "no paused process shares its headers"));
  } else {
    outcome.start =
        Concat("warm, after ", warm->bytes_skipped / 1000, " kB of text", outcome.start);
    cache_->Count(kWarmStartsCounter);
  }
  warm->process.cpu_seconds = attempt.cpu_seconds;
  return std::move(warm->process);
}

}  // namespace gpucc
