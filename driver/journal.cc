#include "driver/journal.h"

#include "llvm/Support/Format.h"

namespace gpucc {

Journal::~Journal() {
  if (settings_.trace.empty() || events_.empty()) return;
  if (const Status status = WriteTrace(settings_.trace, events_); !status.ok()) {
    Say("warning", Message(status));
  }
}

void Journal::Explain(StringRef subject, StringRef text) const {
  if (settings_.explain) Say(subject, text);
}

void Journal::Add(const StepRecord& record) {
  const Step& step = record.step;
  const StepOutcome& outcome = record.outcome;
  Add({step.name, step.target, record.plan->source, record.start, record.end,
       outcome.process.cpu_seconds, outcome.reused});
  const std::chrono::duration<double> time = record.end - record.start;
  const std::string& why = outcome.why_not_reused;
  Explain(record.plan->source,
          outcome.reused ? Concat("reused ", step.Title())
                         : Concat("ran ", step.Title(), llvm::format(" (%.2f s)", time.count()),
                                  why.empty() ? "" : ": ", why));
}

}  // namespace gpucc
