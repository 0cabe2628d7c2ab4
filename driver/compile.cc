#include "driver/compile.h"

#include <unistd.h>

#include <deque>

#include "driver/gpu_unit.h"
#include "driver/open_cache.h"
#include "lib/run/diagnostics.h"
#include "lib/run/executor.h"
#include "lib/support/files.h"
#include "lib/support/resources.h"

namespace gpucc {
namespace {

// What the plan's steps printed: stdout as it came, and each message once.
ProcessResult OutputOf(const Plan& plan, const RunReport& report) {
  ProcessResult output;
  MessageMerger merger;
  for (const StepRecord& record : report.records) {
    if (record.plan != &plan) continue;
    output.cpu_seconds += record.outcome.process.cpu_seconds;
    output.out += record.outcome.process.out;
    merger.Add(record.outcome.process.err, record.step.is_front_end);
  }
  output.err = plan.warnings + merger.text();
  return output;
}

}  // namespace

TemporaryObjects::~TemporaryObjects() {
  for (const std::string& path : paths) RemoveRegularFile(path);
}

Status CompileSources(const Invocation& invocation, const Settings& settings,
                      const Toolchain& toolchain, const std::string& scratch, Journal& journal,
                      TemporaryObjects& objects) {
  const bool coloured = WantsColour(invocation.WordsOf({Argument::kGeneral}));
  const std::unique_ptr<Cache> cache = OpenCache(invocation, settings, coloured);
  std::deque<GpuUnit> units;
  std::deque<Plan> host_plans;
  std::vector<const Plan*> plans;
  for (const Argument& argument : invocation.arguments) {
    if (argument.kind == Argument::kGpuSource) {
      GPUCC_ASSIGN(GpuJob job, MakeGpuJob(invocation, argument, settings, toolchain,
                                          Concat(scratch, "/", units.size())));
      job.coloured = coloured;
      if (job.output_is_temporary) objects.paths.push_back(job.output);
      GpuUnit& unit = units.emplace_back(std::move(job), cache.get(), journal);
      if (unit.RestoreFromCache()) continue;
      GPUCC_ASSIGN(plans.emplace_back(), unit.MakePlan());
    } else if (argument.kind == Argument::kHostSource && invocation.mode >= Mode::kObject) {
      plans.push_back(&host_plans.emplace_back(
          Plan{.source = argument.words[0],
               .steps = {HostCompileStep(invocation, argument, toolchain, scratch)}}));
    }
  }
  if (invocation.print_plan) {
    for (const Plan* plan : plans) WriteAll(STDERR_FILENO, FormatPlan(*plan));
    return OkStatus();
  }
  if (plans.empty()) return OkStatus();

  const std::unique_ptr<SlotPool> slots = OpenSlotPool(settings.jobs);
  const RunReport report =
      RunPlans(plans, {*slots, Executor{cache.get(), coloured, invocation.print_commands},
                       [] { return AvailableMemory(); }});
  for (const StepRecord& record : report.records) journal.Add(record);

  Status status = report.status;
  for (const Plan* plan : plans) {
    const ProcessResult output = OutputOf(*plan, report);
    PrintOutput(output);
    const auto unit = llvm::find_if(units, [&](const GpuUnit& u) { return &u.plan() == plan; });
    if (unit != units.end()) status.Update(unit->Finish(status.ok(), output));
  }
  return status;
}

}  // namespace gpucc
