#include "lib/run/local_runner.h"

#include <unistd.h>

#include <csignal>
#include <cstring>

#include "lib/action/builtin.h"
#include "lib/formats/colour.h"
#include "lib/support/files.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

// If the kernel kills a driver's child, such as gcc's cc1plus, the driver itself exits normally.
// The kill then shows only in its exit code or its messages.
bool WasKilled(const ProcessResult& result) {
  return result.signal == SIGKILL || result.exit_code == 128 + SIGKILL ||
         ContainsAny(result.err, {"Killed signal terminated program",
                                  "unable to execute command: Killed", "died due to signal 9"});
}

// Compilers indent the source lines that they quote. Those are skipped, or an error on a line such
// as puts("out of memory") would make the step run again, with every other build held up for it.
bool TellsOfRefusal(StringRef messages) {
  return llvm::any_of(Split(WithoutColour(messages), "\n"), [](StringRef line) {
    return !llvm::isSpace(line[0]) &&
           ContainsAny(line, {"Resource temporarily unavailable", "Too many open files",
                              "Cannot allocate memory", "Cannot fork", "out of memory"});
  });
}

Status FailureOf(const Plan& plan, const Step& step, const ProcessResult& result) {
  const std::string who = Concat(step.Title(), " for '", plan.source, "'");
  if (WasKilled(result)) {
    return Error(Concat(who, " was killed, most likely for lack of memory"),
                 {"it was killed again when it ran alone",
                  "raise the memory limit, build with fewer jobs, or split the source"});
  }
  if (result.signal != 0) return Error(Concat(who, " crashed: ", strsignal(result.signal)));
  if (result.err.empty()) return Error(Concat(who, " failed with exit code ", result.exit_code));
  return Reported(1);
}

Command CommandToRun(const Step& step) {
  Command command = step.action.command;
  if (!step.hints.search_path.empty()) command.environment["PATH"] = step.hints.search_path;
  Append(command.argv, step.hints.assembler_folders);
  return WithHugePages(std::move(command));
}

Status Call(ArrayRef<std::string> command, const Step& step, StepOutcome& outcome) try {
  BuiltinCall call{step, step.action.inputs, step.action.outputs, command.drop_front(),
                   outcome.process};
  GPUCC_TRY(Builtin::For(command)->run(call));
  llvm::append_range(outcome.expansion, call.expansion);
  outcome.remark += call.remark;
  outcome.may_be_stored &= call.may_be_stored;
  return OkStatus();
} catch (const std::bad_alloc&) {
  return Error(Concat("gpucc ran out of memory in the step ", step.Title()));
}

}  // namespace

StatusOr<ProcessResult> LocalRunner::RunProgram(const Plan&, const Step&, const Command& command,
                                                const std::atomic<bool>& cancel, StepOutcome&) {
  return RunProcess(command, capture_, &cancel);
}

Status LocalRunner::RunAction(const Plan& plan, const Step& step, const std::atomic<bool>& cancel,
                              StepOutcome& outcome) {
  ProcessResult& result = outcome.process;
  if (IsBuiltin(step)) {
    GPUCC_TRY(Call(step.action.command.argv, step, outcome));
  } else {
    if (print_commands_) PrintCommand(step.action.command);
    GPUCC_ASSIGN(result, RunProgram(plan, step, CommandToRun(step), cancel, outcome));
  }
  for (const Words& filter : step.action.filters) {
    const Builtin* tool = Builtin::For(filter);
    if (tool == nullptr) return Error(Concat("gpucc has no filter called ", filter[0]));
    if (tool->kind == Builtin::kReadsResult) {
      GPUCC_TRY(Call(filter, step, outcome));
    } else if (const Status status = result.ok() ? Call(filter, step, outcome) : OkStatus();
               !status.ok()) {
      return Error(Concat("cannot build '", plan.source, "': ", Message(status)));
    }
  }
  return result.ok() ? OkStatus() : FailureOf(plan, step, result);
}

StepOutcome LocalRunner::Run(const Plan& plan, const Step& step, const std::atomic<bool>& cancel) {
  StepOutcome outcome;
  outcome.status = RunAction(plan, step, cancel, outcome);
  std::string& messages = outcome.process.err;
  if (!plan.scratch.empty()) messages = ReplaceAll(messages, plan.scratch + "/", "");
  if (outcome.status.ok()) return outcome;
  if (WasKilled(outcome.process)) {
    outcome.shortage = Shortage::kKilled;
  } else if (TellsOfRefusal(messages) || TellsOfRefusal(Message(outcome.status))) {
    outcome.shortage = Shortage::kRefused;
  }
  return outcome;
}

Command WithHugePages(Command command) {
  if (const std::string given = GetEnv("GLIBC_TUNABLES");
      !StringRef(given).contains("glibc.malloc.hugetlb")) {
    command.environment["GLIBC_TUNABLES"] =
        Concat(given, given.empty() ? "" : ":", "glibc.malloc.hugetlb=1");
  }
  return command;
}

void PrintCommand(const Command& command) {
  WriteAll(STDERR_FILENO, Concat(" ", ShellLine(command.argv), "\n"));
}

}  // namespace gpucc
