#include "lib/run/executor.h"

#include <unistd.h>

#include <csignal>
#include <cstring>

#include "lib/cache/step_entry.h"
#include "lib/support/files.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

// A compiler driver outlives the program that the kernel killed under it, and says so.
bool WasKilled(const ProcessResult& result) {
  return result.signal == SIGKILL || result.exit_code == 128 + SIGKILL ||
         (!result.ok() &&
          ContainsAny(result.err, {"Killed signal terminated program",
                                   "unable to execute command: Killed", "died due to signal 9"}));
}

Status FailureOf(const Plan& plan, const Step& step, const StepOutcome& outcome) {
  const ProcessResult& result = outcome.process;
  const std::string who = Concat(step.Title(), " for '", plan.source, "'");
  if (outcome.killed) {
    return Error(Concat(who, " was killed, most likely for lack of memory"),
                 {"it was killed again when it ran alone",
                  "raise the memory limit, build with fewer jobs, or split the source"});
  }
  if (result.signal != 0) return Error(Concat(who, " crashed: ", strsignal(result.signal)));
  if (result.err.empty()) return Error(Concat(who, " failed with exit code ", result.exit_code));
  return Reported(1);
}

// Compilers fill hundreds of megabytes a page at a time. This has malloc ask for huge pages, on the
// systems that give them only on request.
Command WithHugePages(Command command) {
  const std::string tunables = GetEnv("GLIBC_TUNABLES");
  if (StringRef(tunables).contains("glibc.malloc.hugetlb")) return command;
  command.environment["GLIBC_TUNABLES"] =
      Concat(tunables, tunables.empty() ? "" : ":", "glibc.malloc.hugetlb=1");
  return command;
}

Status RunCommand(const Executor& executor, const Plan& plan, const Step& step,
                  const std::atomic<bool>& cancel, StepOutcome& outcome) {
  if (executor.print_commands) PrintCommand(step.command);
  ProcessResult& result = outcome.process;
  GPUCC_ASSIGN(result,
               RunProcess(WithHugePages(step.command),
                          executor.coloured ? Capture::kColouredText : Capture::kText, &cancel));
  outcome.killed = WasKilled(result);
  if (step.interpret) GPUCC_TRY(step.interpret(result));
  if (!plan.scratch.empty()) result.err = ReplaceAll(result.err, plan.scratch + "/", "");
  if (!result.ok()) return FailureOf(plan, step, outcome);
  const Status finished = step.finish ? step.finish() : OkStatus();
  return finished.ok() ? finished
                       : Error(Concat("cannot compile '", plan.source, "': ", Message(finished)));
}

}  // namespace

StepOutcome Executor::operator()(const Plan& plan, const Step& step,
                                 const std::atomic<bool>& cancel) const {
  StepOutcome outcome;
  if (cache != nullptr && !step.counter.empty()) cache->Count(step.counter);
  if (step.action) {
    StatusOr<std::optional<Step>> successor = step.action();
    outcome.status = successor.status();
    if (successor.ok()) outcome.successor = *std::move(successor);
    return outcome;
  }
  if (cache == nullptr || !step.cacheable) {
    outcome.status = RunCommand(*this, plan, step, cancel, outcome);
    return outcome;
  }

  StepEntry entry(*cache, plan, step);
  const Lookup lookup = entry.Find();
  outcome.reused = lookup.result && Restore(*lookup.result, step.outputs).ok();
  cache->Count(outcome.reused ? "steps reused" : "steps run");
  if (outcome.reused) {
    outcome.process.err = lookup.result->messages;
    outcome.process.cpu_seconds = lookup.result->cpu_seconds;
    return outcome;
  }
  outcome.why_not_reused = lookup.why_not;
  outcome.status = RunCommand(*this, plan, step, cancel, outcome);
  if (outcome.status.ok() && outcome.process.out.empty()) {
    entry.Save(outcome.process.err, outcome.process.cpu_seconds);
  }
  return outcome;
}

void PrintCommand(const Command& command) {
  WriteAll(STDERR_FILENO, Concat(" ", ShellLine(command.argv), "\n"));
}

}  // namespace gpucc
