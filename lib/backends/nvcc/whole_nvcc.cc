#include "lib/backends/nvcc/whole_nvcc.h"

#include "lib/action/builtin.h"
#include "lib/formats/depfile.h"
#include "lib/job/pass_steps.h"
#include "lib/support/files.h"

namespace gpucc {
namespace {

constexpr double kCost = 30;

// nvcc gets the real source and outputs, and writes the depfile itself.
void AddNvccLineStep(const GpuJob& job, const HostShim& shim, Plan& plan) {
  Step step{"nvcc", "", {NvccLineCommand(job)}, {.cost = kCost}};
  Words& argv = step.action.command.argv;
  const DepfileOptions& depfile = job.depfile;
  const std::string rule = job.scratch + "/depfile";
  if (depfile.wanted) {
    const std::string option = depfile.user_headers_only ? "-MM" : "-M";
    if (job.mode == Mode::kDependencies) {
      std::erase(argv, "-c");
      Append(argv, {option, "-o", rule});
    } else {
      Append(argv, {option + "D", "-MF", rule});
    }
    Append(argv, {"-MT", depfile.targets[0]});
    if (depfile.phony_targets) argv.emplace_back("-MP");
    plan.deliveries.push_back({rule, depfile.path});
  }
  if (!job.output.empty())
    Append(argv, {"-o", shim.output.empty() ? shim.OutputPlaceholder() : shim.output});
  Append(argv, {"-x", "cu", job.source});
  step.action.command.stdin_path = job.stdin_path;
  plan.steps.push_back(std::move(step));
}

// Replaces the first argument by the second in the messages.
Status RenameInMessages(BuiltinCall& call) {
  call.result.err = ReplaceAll(call.result.err, call.arguments[0], call.arguments[1]);
  return OkStatus();
}
const Builtin kRenameInMessages("rename in messages", RenameInMessages, Builtin::kReadsResult);

// gpucc-host numbers the make rules of the passes that nvcc runs: STEM0, STEM1 and so on.
Status JoinNumberedRules(BuiltinCall& call) {
  const std::string& stem = call.arguments[0];
  Words paths;
  while (Exists(Concat(stem, paths.size()))) paths.push_back(Concat(stem, paths.size()));
  GPUCC_ASSIGN(const Words rules, ReadFiles(paths));
  return WriteFile(stem, MergeDepfiles(rules, {.targets = {"pass"}}, false));
}
const Builtin kJoinNumberedRules("join numbered rules", JoinNumberedRules);

// nvcc gets placeholders, and gpucc-host puts the user's words in.
void AddShimmedSteps(const GpuJob& job, const NvccQuery& query, Plan& plan) {
  const HostShim& shim = query.shim;
  Action action{.command = query.command,
                .outputs = {shim.OutputPlaceholder()},
                .filters = {kRenameInMessages.With({shim.SourcePlaceholder(), shim.source}),
                            HostCompilerCheck(shim.host)}};
  if (job.depfile.wanted)
    action.filters.push_back(
        kJoinNumberedRules.With(action.outputs.emplace_back(shim.DepfilePlaceholder())));
  plan.steps.push_back({"nvcc", "", action, {.cost = kCost}});
  if (job.depfile.wanted) AddDepfileStep(job, {shim.DepfilePlaceholder()}, plan);
}

}  // namespace

StatusOr<Plan> PlanWholeNvcc(const GpuJob& job, const NvccQuery& query, const Fallback& fallback) {
  Plan plan{.fallback = fallback};
  if (job.invocation->nvcc_line) {
    AddNvccLineStep(job, query.shim, plan);
    return plan;
  }
  if (job.mode >= Mode::kPreprocess) return Error(fallback.ToString());
  GPUCC_TRY(query.arguments.RequireNoneHidden());
  AddShimmedSteps(job, query, plan);
  return plan;
}

}  // namespace gpucc
