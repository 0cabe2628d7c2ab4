#include "driver/step_log.h"

#include "lib/support/interrupt.h"
#include "llvm/Support/Format.h"

namespace gpucc {
namespace {

// An error's first line names no file, so compiles can be grouped by it. Its note may.
Miss MissFrom(StringRef error) {
  return {error.split('\n').first.str(), ReplaceAll(error, "\nnote: ", ": ")};
}

}  // namespace

StepLog::~StepLog() {
  if (settings_.trace.empty() || events_.empty()) return;
  // Only now, since a compile may turn out to be uncacheable after its last step.
  for (TraceEvent& event : events_) {
    if (event.name != kFullHitEvent && event.miss.cause.empty()) event.miss = misses_[event.source];
  }
  if (const Status status = WriteTrace(settings_.trace, events_); !status.ok()) {
    Say("warning", Message(status));
  }
}

void StepLog::Explain(StringRef subject, StringRef text) const {
  if (settings_.explain) Say(subject, text);
}

void StepLog::ExplainMiss(const std::string& source, const Miss& miss) {
  Explain(source, "no full hit: " + miss.detail);
  RecordMiss(source, miss);
}

void StepLog::ExplainUncached(const std::string& source, StringRef why) {
  Explain(source, Concat("not cached: ", why));
  RecordMiss(source, MissFrom(why));
}

void StepLog::Add(const StepRecord& record) {
  const Step& step = record.step;
  const StepOutcome& outcome = record.outcome;
  const std::string& why = outcome.remark.empty() ? step.hints.remark : outcome.remark;
  Add({step.name, step.target, record.plan->source, record.start, record.end,
       outcome.process.cpu_seconds, outcome.reused,
       record.plan->fallback && step.name == "nvcc" ? record.plan->fallback->ToString() : "",
       outcome.worker, outcome.reused ? "" : why});
  const std::chrono::duration<double> time = record.end - record.start;
  Explain(record.plan->source,
          outcome.reused ? Concat("reused ", step.Title())
                         : Concat("ran ", step.Title(), llvm::format(" (%.2f s)", time.count()),
                                  why.empty() ? "" : ": ", why));
  if (!outcome.worker.empty()) {
    Explain(record.plan->source,
            Concat(step.Title(), outcome.reused ? " came from the cluster's cache"
                                                : " ran on the cluster, worker " + outcome.worker));
  }
  if (!outcome.why_not_remote.empty())
    Explain(record.plan->source, Concat(step.Title(), " ran here, as ", outcome.why_not_remote));
  if (!outcome.start.empty())
    Explain(record.plan->source, Concat(step.Title(), " started ", outcome.start));
}

Status HandOverTraced(const Invocation& invocation, const Settings& settings,
                      const Command& command, StringRef why_uncached) {
  if (settings.trace.empty() || invocation.asks_information || invocation.print_plan)
    return ExecProcess(command);
  const auto input = llvm::find_if(invocation.arguments, [&](const Argument& argument) {
    return argument.is_source() ||
           (invocation.mode < Mode::kObject && argument.kind == Argument::kLinkFile);
  });
  if (input == invocation.arguments.end()) return ExecProcess(command);
  TraceEvent event{.name = "host compile", .source = input->words[0]};
  if (invocation.mode >= Mode::kObject) event.miss = MissFrom(why_uncached);
  if (invocation.mode < Mode::kObject) {
    event.name = invocation.mode == Mode::kLink ? "link" : "device link";
    event.source = invocation.output.empty() ? "a.out" : invocation.output;
  } else if (invocation.Has(Argument::kGpuSource)) {
    event.name = "nvcc";
  }
  StepLog step_log(settings);
  return RunTraced(command, std::move(event), step_log);
}

Status RunTraced(const Command& command, TraceEvent event, StepLog& step_log) {
  CatchInterrupts();
  event.start = std::chrono::system_clock::now();
  GPUCC_ASSIGN(const ProcessResult result, RunProcess(command, Capture::kNothing));
  event.end = std::chrono::system_clock::now();
  event.cpu_seconds = result.cpu_seconds;
  step_log.Add(event);
  return result.ok() ? OkStatus() : ReportFailure(result);
}

}  // namespace gpucc
