#include "lib/backends/nvcc/whole_nvcc.h"

#include "lib/backends/pass_steps.h"
#include "lib/support/files.h"

namespace gpucc {
namespace {

constexpr double kCost = 30;

// nvcc gets the real source and outputs, and writes the depfile itself.
void AddNvccLineStep(const GpuJob& job, const HostShim& shim, Plan& plan) {
  Step step{.name = "nvcc", .command = NvccLineCommand(job), .cost = kCost};
  Words& argv = step.command.argv;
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
  step.command.stdin_path = job.stdin_path;
  plan.steps.push_back(std::move(step));
}

// nvcc gets placeholders, and gpucc-host puts the user's words in.
void AddShimmedSteps(const GpuJob& job, const NvccQuery& query, Plan& plan) {
  const HostShim& shim = query.shim;
  Step step{.name = "nvcc",
            .command = query.command,
            .outputs = {shim.OutputPlaceholder()},
            .cost = kCost};
  step.interpret = [shim](ProcessResult& result) {
    result.err = ReplaceAll(result.err, shim.SourcePlaceholder(), shim.source);
    return CheckHostCompilerAccepted(shim.host, result);
  };
  plan.steps.push_back(step);
  if (!job.depfile.wanted) return;
  const auto passes = [stem = shim.DepfilePlaceholder()] {
    Words paths;
    while (Exists(Concat(stem, paths.size()))) paths.push_back(Concat(stem, paths.size()));
    return ReadFiles(paths);
  };
  AddDepfileStep(job, step.outputs, passes, plan);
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
