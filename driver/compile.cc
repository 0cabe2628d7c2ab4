#include "driver/compile.h"

#include <malloc.h>
#include <unistd.h>

#include <deque>
#include <set>

#include "driver/cut_off_runner.h"
#include "driver/gpu_unit.h"
#include "driver/host_advice.h"
#include "driver/open_cache.h"
#include "driver/statistics.h"
#include "lib/cluster/cluster_runner.h"
#include "lib/run/caching_runner.h"
#include "lib/run/diagnostics.h"
#include "lib/run/plan_output.h"
#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"
#include "lib/support/temp_dir.h"
#include "lib/warm/warm_runner.h"

namespace gpucc {
namespace {

// As with gcc, a source that fails does not stop the others.
class Failures {
 public:
  Failures(const Invocation& invocation, const Toolchain& toolchain)
      : invocation_(invocation), toolchain_(toolchain) {}

  // Gives whether `status` is good. A fault in the options is said once, not once a source.
  bool Check(const Status& status) {
    if (status.ok()) return true;
    if (!IsReported(status) && !WasInterrupted() && said_.emplace(Message(status)).second) {
      Say("error", Message(IsHostRejection(status) ? AdviseOnHost(status, invocation_,
                                                                  toolchain_.host, *toolchain_.cuda)
                                                   : status));
    }
    status_.Update(Reported(ExitCode(status)));
    return false;
  }

  const Status& status() const { return status_; }

 private:
  const Invocation& invocation_;
  const Toolchain& toolchain_;
  Status status_;
  std::set<std::string> said_;
};

// The steps' threads handle texts of a few megabytes one after another. Left alone, malloc would
// fault in new pages for each. But hundreds of processes that wait for a cluster must not all keep
// such pages.
void TuneMalloc(bool mostly_waits) {
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, mostly_waits ? 128 << 10 : 16 << 20);
  mallopt(M_TRIM_THRESHOLD, mostly_waits ? 128 << 10 : 32 << 20);
}

}  // namespace

TemporaryObjects::~TemporaryObjects() {
  for (const std::string& path : paths) RemoveRegularFile(path);
}

Status CompileSources(const Invocation& invocation, const Settings& settings,
                      const Toolchain& toolchain, const std::string& scratch, StepLog& step_log,
                      TemporaryObjects& objects) {
  const bool coloured = WantsColour(invocation.WordsOf({Argument::kGeneral}));
  const std::unique_ptr<Cache> cache = OpenCache(invocation, settings, coloured);
  std::deque<GpuUnit> units;
  std::deque<Plan> host_plans;
  RacingRunner::Rivals late_answers;
  std::vector<const Plan*> plans;
  Failures failures(invocation, toolchain);
  for (const Argument& argument : invocation.arguments) {
    if (argument.kind == Argument::kGpuSource) {
      StatusOr<GpuJob> job =
          MakeGpuJob(invocation, argument, settings, toolchain, Concat(scratch, "/", units.size()));
      // Any other refusal may be what keeps this source from being overwritten.
      if (!job.ok() && (invocation.print_plan || Exists(argument.words[0]))) return job.status();
      if (!failures.Check(job.status())) continue;
      job->coloured = coloured;
      if (job->output_is_temporary) objects.paths.push_back(job->output);
      GpuUnit& unit = units.emplace_back(*std::move(job), cache.get(), step_log);
      if (unit.RestoreFromCache()) continue;
      GPUCC_ASSIGN(plans.emplace_back(), unit.MakePlan());
      if (unit.late_answer() != nullptr) late_answers[plans.back()] = unit.late_answer();
    } else if (argument.kind == Argument::kHostSource && invocation.mode >= Mode::kObject) {
      const std::string why = "it has several inputs";
      if (cache && settings.cache_host) CountUncached(*cache, CompileKind::kHost, why);
      step_log.RecordMiss(argument.words[0], {why});
      plans.push_back(&host_plans.emplace_back(
          Plan{.source = argument.words[0],
               .steps = {HostCompileStep(invocation, argument, toolchain, scratch)}}));
    }
  }
  if (invocation.print_plan) {
    for (const Plan* plan : plans) {
      if (invocation.plan_as_json) {
        WriteAll(STDOUT_FILENO, FormatPlanAsJson(*plan));
      } else {
        WriteAll(STDERR_FILENO, FormatPlan(*plan));
      }
    }
    return OkStatus();
  }
  if (plans.empty()) return failures.status();
  if (!cache) {
    for (const Plan* plan : plans)
      step_log.RecordMiss(plan->source, {WhyNoCache(invocation, settings)});
  }

  RemoveAbandonedTempDirs(ParentPath(scratch));
  const bool uses_cluster = cache && !settings.executor.url.empty();
  TuneMalloc(/*mostly_waits=*/uses_cluster);
  WarmRunner local(coloured ? Capture::kColouredText : Capture::kText, invocation.print_commands,
                   cache.get(), settings);
  std::optional<ClusterRunner> cluster;
  if (uses_cluster) cluster.emplace(settings, invocation.print_commands, *cache, local);
  CachingRunner caching(cache.get(), cluster ? static_cast<Runner&>(*cluster) : local);
  CutOffRunner cut_off(cache.get(), settings.warm == Shortcut::kVerify, caching);
  for (const GpuUnit& unit : units) {
    if (const std::optional<Query>& query = unit.query()) cut_off.Add(unit.plan(), *query);
  }
  RacingRunner runner(std::move(late_answers), cut_off);
  const auto slots = (cluster ? OpenSlotPoolBesideCluster : OpenSlotPool)(settings.jobs);
  Machine machine{*slots, runner};
  if (cluster) machine.is_stalled = [&](const Step& step) { return cluster->IsStalled(step); };
  const RunReport report = RunPlans(plans, machine);
  for (const StepRecord& record : report.records) step_log.Add(record);

  for (const Plan* plan : plans) {
    const auto unit = llvm::find_if(units, [&](const GpuUnit& u) { return &u.plan() == plan; });
    const auto failure = report.failures.find(plan);
    if (failure != report.failures.end() && unit != units.end() && !WasInterrupted() &&
        unit->RestoreLateHit())
      continue;
    const ProcessResult output = OutputOf(*plan, report);
    PrintOutput(output);
    const bool succeeded = failures.Check(
        failure == report.failures.end() ? cut_off.Finish(*plan, output) : failure->second);
    if (unit != units.end()) failures.Check(unit->Finish(succeeded && !WasInterrupted(), output));
  }
  return WasInterrupted() ? absl::CancelledError("interrupted") : failures.status();
}

}  // namespace gpucc
