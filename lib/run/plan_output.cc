#include "lib/run/plan_output.h"

#include "lib/run/diagnostics.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

bool NamesTemporary(const Plan& plan, StringRef text) {
  return llvm::any_of(plan.steps, [&](const Step& step) {
    return llvm::any_of(step.action.outputs, [&](const std::string& path) {
      return IsWithin(path, plan.scratch) && !Extension(path).empty() &&
             text.contains(FileName(path));
    });
  });
}

// Whether the step's messages may apply to its GPU target alone: it failed and other targets exist,
// or the same step for another target printed something else.
bool MayBeForOneTarget(const StepRecord& record, const RunReport& report) {
  const Step& step = record.step;
  const auto is_for_gpu = [](const Step& s) { return !IsOneOf(s.target, {"", "host", "glue"}); };
  const auto is_sibling = [&](const Step& other) {
    return other.name == step.name && other.target != step.target && is_for_gpu(other);
  };
  if (!is_for_gpu(step)) return false;
  if (!record.outcome.status.ok()) {
    return llvm::any_of(record.plan->steps, [&](const Step& other) {
      return is_sibling(other) || llvm::any_of(other.candidates, is_sibling);
    });
  }
  return step.hints.is_front_end && llvm::any_of(report.records, [&](const StepRecord& other) {
           return other.plan == record.plan && is_sibling(other.step) &&
                  other.outcome.process.err != record.outcome.process.err;
         });
}

bool NeedsNote(const StepRecord& record, const RunReport& report, StringRef text) {
  // These tools see only temporary files, so their errors name no source. Their reports under -v
  // name the target, and need no note.
  const bool knows_no_source = IsOneOf(record.step.name, {"ptxas", "fatbinary"}) &&
                               ContainsAny(text, {"warning", "error", "fatal"});
  return knows_no_source || MayBeForOneTarget(record, report) || NamesTemporary(*record.plan, text);
}

}  // namespace

ProcessResult OutputOf(const Plan& plan, const RunReport& report) {
  ProcessResult output{.err = plan.warnings};
  MessageMerger merger;
  for (const StepRecord& record : report.records) {
    if (record.plan != &plan) continue;
    const ProcessResult& process = record.outcome.process;
    output.cpu_seconds += process.cpu_seconds;
    output.out += process.out;
    const size_t known = merger.text().size();
    merger.Add(process.err, record.step.hints.is_front_end);
    const StringRef added = StringRef(merger.text()).substr(known);
    output.err += added;
    if (!added.trim().empty() && NeedsNote(record, report, added)) {
      output.err += Concat(added.ends_with("\n") ? "" : "\n", "gpucc: note: that was ",
                           record.step.Title(), " for '", plan.source, "'\n");
    }
  }
  return output;
}

}  // namespace gpucc
