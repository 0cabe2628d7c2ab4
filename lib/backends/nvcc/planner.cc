#include "lib/backends/nvcc/planner.h"

#include "lib/backends/depfile.h"
#include "lib/backends/nvcc/context.h"
#include "lib/backends/nvcc/derivation.h"
#include "lib/backends/nvcc/device_steps.h"
#include "lib/backends/nvcc/host_steps.h"
#include "lib/backends/nvcc/listing_checks.h"
#include "lib/backends/nvcc/origins.h"
#include "lib/backends/nvcc/pruning.h"
#include "lib/backends/nvcc/sharing.h"
#include "lib/backends/nvcc/verification.h"
#include "lib/backends/nvcc/whole_nvcc.h"
#include "lib/backends/pass_steps.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

Step PreprocessStep(const NvccContext& context, const ListedCommand& listed) {
  const GpuJob& job = context.job;
  Step step{.name = "preprocess",
            .target = listed.target,
            .command = context.PreprocessCommand(ArrayRef(listed.argv).drop_front()),
            .outputs = listed.outputs,
            .interpret = std::bind_front(CheckHostCompilerAccepted, job.host),
            .is_front_end = true,
            .cost = 0.5};
  step.command.stdin_path = job.stdin_path;
  if (job.mode == Mode::kPreprocess) {
    Append(step.command.argv, job.invocation->WordsOf({Argument::kPreprocessOutput}));
  }
  if (job.depfile.wanted) {
    step.outputs.push_back(context.Path(listed.target + ".d"));
    Append(step.command.argv, PassDepfileOptions(job.depfile, step.outputs.back()));
  }
  return step;
}

// The host's pass comes first. Gives the texts.
Words AddPreprocessSteps(const NvccContext& context, Plan& plan) {
  const GpuJob& job = context.job;
  Words texts;
  Words depfiles;
  std::vector<const ListedCommand*> passes;
  for (const Side side : {Side::kHost, Side::kDevice}) {
    const Side wanted = job.invocation->cuda.side;
    if (wanted != Side::kBoth && wanted != side) continue;
    for (const ListedCommand& listed : context.listing.commands) {
      if (listed.tool != ListedCommand::kPreprocess) continue;
      if ((listed.target == "host") != (side == Side::kHost)) continue;
      const Step& step = plan.steps.emplace_back(PreprocessStep(context, listed));
      passes.push_back(&listed);
      texts.push_back(step.outputs.front());
      depfiles.push_back(step.outputs.back());
    }
  }
  DerivePasses(context, passes, plan);
  if (job.depfile.wanted) AddDepfileStep(job, depfiles, [=] { return ReadFiles(depfiles); }, plan);
  return texts;
}

// All that follows preprocessing.
StatusOr<Plan> PlanCompilers(const NvccContext& context) {
  Plan plan;
  GPUCC_TRY(WriteFile(context.Path(kModuleIdFile), context.job.module_id));
  for (const ListedCommand& listed : context.listing.commands) {
    if (listed.tool == ListedCommand::kHostCompile) {
      AddHostSteps(context, plan);
    } else if (listed.tool != ListedCommand::kPreprocess) {
      GPUCC_ASSIGN(plan.steps.emplace_back(), ToolkitStep(context, listed));
    }
  }
  return plan;
}

void Share(const NvccContext& context, std::vector<Step>& steps,
           const std::shared_ptr<const Likenesses>& likenesses = nullptr) {
  // The user's own options for cicc could make it treat the targets differently.
  if (context.job.invocation->cuda.Has("-Xcicc")) return;
  ShareFrontEnds(steps, context.listing.version, likenesses);
}

Status PruneAndShare(const NvccContext& context, const std::string& text_folder,
                     std::vector<Step>& steps) {
  GPUCC_ASSIGN(const auto likenesses, PruneFrontEnds(context, text_folder, steps));
  Share(context, steps, likenesses);
  return OkStatus();
}

// The compilers once more, pruned and in a folder of their own, and the check against `whole`.
StatusOr<std::vector<Step>> PlanVerification(const NvccContext& context, std::vector<Step>& whole) {
  GpuJob job = context.job;
  job.scratch = context.Path("pruned");
  if (!job.output.empty()) job.output = JoinPath(job.scratch, "in-place.o");
  GPUCC_TRY(CreateDirectories(job.scratch));
  GPUCC_ASSIGN(const NvccQuery query, MakeNvccQuery(job));
  GPUCC_ASSIGN(const std::string text, AskForListing(job, query));
  const std::variant<Listing, Fallback> read = ReadListing(job, query, text);
  if (const auto* fallback = std::get_if<Fallback>(&read)) return Error(fallback->ToString());
  const NvccContext second{job, query, std::get<Listing>(read), false};
  GPUCC_ASSIGN(Plan pruned, PlanCompilers(second));
  Step verify = VerifyStep(context, whole, pruned.steps);
  GPUCC_TRY(PruneAndShare(second, context.job.scratch, pruned.steps));
  pruned.steps.push_back(std::move(verify));
  return std::move(pruned.steps);
}

StatusOr<Plan> PlanSteps(const NvccContext& context) {
  const GpuJob& job = context.job;
  Plan plan{.warnings = context.listing.script.warnings};
  const Words texts = AddPreprocessSteps(context, plan);
  if (job.mode == Mode::kPreprocess) {
    plan.steps.push_back(JoinTextsStep(texts, context.query.shim.OutputPlaceholder()));
  }
  if (job.mode >= Mode::kPreprocess) return plan;

  GPUCC_ASSIGN(Plan compilers, PlanCompilers(context));
  Shortcut prune = job.settings->prune;
  if (const std::string why = WhyNotPruned(context); prune != Shortcut::kOff && !why.empty()) {
    plan.remarks.push_back("not pruned: " + why);
    prune = Shortcut::kOff;
  }
  std::vector<Step> verification;
  if (prune == Shortcut::kVerify) {
    GPUCC_ASSIGN(verification, PlanVerification(context, compilers.steps));
  } else if (prune == Shortcut::kOn) {
    GPUCC_TRY(PruneAndShare(context, job.scratch, compilers.steps));
  } else {
    Share(context, compilers.steps);
  }
  plan.warnings += compilers.warnings;
  llvm::append_range(plan.steps, compilers.steps);
  if (context.for_cache) AddOrigins(context, plan);
  llvm::append_range(plan.steps, verification);
  return plan;
}

StatusOr<Plan> PlanEitherWay(const GpuJob& job, const NvccQuery& query, bool for_cache) {
  GPUCC_ASSIGN(const std::string text, AskForListing(job, query));
  const std::variant<Listing, Fallback> read = ReadListing(job, query, text);
  if (const auto* fallback = std::get_if<Fallback>(&read))
    return PlanWholeNvcc(job, query, *fallback);
  return PlanSteps({job, query, std::get<Listing>(read), for_cache});
}

}  // namespace

StatusOr<Plan> PlanNvccCompile(const GpuJob& job, bool for_cache) {
  GPUCC_ASSIGN(const NvccQuery query, MakeNvccQuery(job));
  GPUCC_ASSIGN(Plan plan, PlanEitherWay(job, query, for_cache));
  plan.source = job.source;
  plan.scratch = job.scratch;
  plan.identity = job.Identity();
  if (!query.shim.output.empty()) {
    plan.written_in_place = {job.output};
  } else if (!job.output.empty()) {
    // Last, so that an object is never newer than its depfile.
    plan.deliveries.push_back({query.shim.OutputPlaceholder(), job.output});
  }
  return plan;
}

}  // namespace gpucc
