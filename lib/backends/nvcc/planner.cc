#include "lib/backends/nvcc/planner.h"

#include "lib/backends/nvcc/context.h"
#include "lib/backends/nvcc/derivation.h"
#include "lib/backends/nvcc/device_steps.h"
#include "lib/backends/nvcc/device_tasks.h"
#include "lib/backends/nvcc/host_steps.h"
#include "lib/backends/nvcc/id_binding.h"
#include "lib/backends/nvcc/listing_checks.h"
#include "lib/backends/nvcc/pruning.h"
#include "lib/backends/nvcc/read_sets.h"
#include "lib/backends/nvcc/remote_hints.h"
#include "lib/backends/nvcc/sharing.h"
#include "lib/backends/nvcc/verification.h"
#include "lib/backends/nvcc/warm_hints.h"
#include "lib/backends/nvcc/whole_nvcc.h"
#include "lib/formats/depfile.h"
#include "lib/job/pass_steps.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

Step PreprocessStep(const NvccContext& context, const ListedCommand& listed) {
  const GpuJob& job = context.job;
  Action action{.command = context.PreprocessCommand(ArrayRef(listed.argv).drop_front()),
                .outputs = listed.outputs,
                .filters = {HostCompilerCheck(job.host)}};
  action.command.stdin_path = job.stdin_path;
  if (job.mode == Mode::kPreprocess)
    Append(action.command.argv, job.invocation->WordsOf({Argument::kPreprocessOutput}));
  if (job.depfile.wanted) {
    action.outputs.push_back(context.Path(listed.target + ".d"));
    Append(action.command.argv, PassDepfileOptions(job.depfile, action.outputs.back()));
  }
  return {"preprocess", listed.target, action, {.cost = 0.5, .is_front_end = true}};
}

// The host's pass comes first.
std::vector<const ListedCommand*> WantedPasses(const NvccContext& context) {
  const Side side = context.job.invocation->cuda.side;
  std::vector<const ListedCommand*> passes;
  for (const ListedCommand& listed : context.listing.commands) {
    const bool is_host = listed.target == "host";
    if (listed.tool == ListedCommand::kPreprocess &&
        side != (is_host ? Side::kDevice : Side::kHost))
      passes.insert(is_host ? passes.begin() : passes.end(), &listed);
  }
  return passes;
}

// All that follows preprocessing.
StatusOr<Pipeline> PlanCompilers(const NvccContext& context) {
  Pipeline pipeline;
  for (const ListedCommand& listed : context.listing.commands) {
    if (listed.tool == ListedCommand::kPreprocess) continue;
    if (listed.tool == ListedCommand::kHostCompile) {
      pipeline.host = PlanHostSide(context);
      continue;
    }
    GPUCC_ASSIGN(Step step, ToolkitStep(context, listed));
    if (listed.tool == ListedCommand::kFatbinary) {
      pipeline.fatbinary = std::move(step);
    } else if (listed.tool == ListedCommand::kPtxas) {
      const auto cicc = llvm::find_if(pipeline.front_ends, [&](const FrontEnd& earlier) {
        return llvm::is_contained(earlier.step.action.outputs, listed.inputs[0]);
      });
      if (cicc == pipeline.front_ends.end())
        return Error("nvcc lists a ptxas that follows no cicc");
      cicc->assemblers.push_back(std::move(step));
    } else {
      pipeline.front_ends.push_back({std::move(step), listed.tool == ListedCommand::kCudafe});
    }
  }
  return pipeline;
}

void Lower(Pipeline& pipeline, Plan& plan) {
  for (Step* step : pipeline.Steps()) plan.steps.push_back(std::move(*step));
}

// Adds the compilers once more, pruned and in a folder of their own, and the check against `whole`.
Status AddVerification(const NvccContext& context, const std::string& first_text, Pipeline& whole,
                       Plan& plan) {
  GpuJob job = context.job;
  job.scratch = context.Path("pruned");
  if (!job.output.empty()) job.output = JoinPath(job.scratch, "in-place.o");
  GPUCC_TRY(CreateDirectories(job.scratch));
  GPUCC_ASSIGN(const NvccQuery query, MakeNvccQuery(job));
  GPUCC_ASSIGN(const std::string text, AskForListing(job, query));
  const std::variant<Listing, Fallback> read = ReadListing(job, query, text);
  if (const auto* fallback = std::get_if<Fallback>(&read)) return Error(fallback->ToString());
  const NvccContext second{job, query, std::get<Listing>(read), false};
  GPUCC_ASSIGN(Pipeline pruned, PlanCompilers(second));
  GPUCC_TRY(BindModuleId(second, first_text, pruned));
  Step verify = VerifyStep(context, whole, pruned);
  GPUCC_TRY(PruneAndShare(second, context.job.scratch, pruned));
  Lower(pruned, plan);
  plan.steps.push_back(std::move(verify));
  return OkStatus();
}

// Prunes and shares the front ends' work, unless it is split. `plan` gets what verifies that.
Status ShapeFrontEnds(const NvccContext& context, const Words& texts, Pipeline& pipeline,
                      Plan& plan) {
  const GpuJob& job = context.job;
  Shortcut prune = job.mode < Mode::kPreprocess ? job.settings->prune : Shortcut::kOff;
  const bool is_split = job.invocation->cuda.is_split();
  const std::string why = is_split ? "its targets are compiled apart" : WhyNotPruned(context);
  if (prune != Shortcut::kOff && !why.empty()) {
    plan.remarks.push_back("not pruned: " + why);
    prune = Shortcut::kOff;
  }
  if (prune == Shortcut::kVerify) return AddVerification(context, texts[0], pipeline, plan);
  if (prune == Shortcut::kOn) return PruneAndShare(context, job.scratch, pipeline);
  if (!is_split) ShareFrontEnds(context, pipeline);
  return OkStatus();
}

StatusOr<Plan> PlanSteps(const NvccContext& context) {
  const GpuJob& job = context.job;
  Plan plan{.warnings = context.listing.script.warnings};
  Pipeline pipeline;
  if (job.mode < Mode::kPreprocess) {
    GPUCC_ASSIGN(pipeline, PlanCompilers(context));
    if (pipeline.host) plan.warnings += HostSideWarnings(context);
  }
  const std::vector<const ListedCommand*> passes = WantedPasses(context);
  std::vector<Step> preprocessing;
  Words texts;
  Words rules;
  for (const ListedCommand* pass : passes) {
    const Words& outputs =
        preprocessing.emplace_back(PreprocessStep(context, *pass)).action.outputs;
    texts.push_back(outputs.front());
    rules.push_back(outputs.back());
  }

  if (job.mode < Mode::kPreprocess) GPUCC_TRY(BindModuleId(context, texts[0], pipeline));

  if (context.for_cache) AddReadSetSteps(context, pipeline, texts, plan);
  AllowWarmStarts(context, pipeline);
  AllowRemoteExecution(context, pipeline);
  const bool may_cut_off = !plan.read_sets.empty() && MayCutOff(context, pipeline);
  GPUCC_TRY(ShapeFrontEnds(context, texts, pipeline, plan));
  pipeline.preprocessing = std::move(preprocessing);
  if (job.invocation->cuda.is_split()) GPUCC_TRY(SplitPasses(context, pipeline, plan));
  if (const Status refusal = DerivePasses(context, passes, pipeline); !refusal.ok())
    plan.remarks.push_back(Concat("no pass is derived: ", Message(refusal)));
  if (may_cut_off) AddCutOff(context, texts, pipeline, plan);

  // The steps that the plan has so far come after the pipeline's.
  const std::vector<Step> last = std::exchange(plan.steps, {});
  Lower(pipeline, plan);
  if (job.depfile.wanted) AddDepfileStep(job, rules, plan);
  if (job.mode == Mode::kPreprocess)
    plan.steps.push_back(JoinTextsStep(texts, context.query.shim.OutputPlaceholder()));
  llvm::append_range(plan.steps, last);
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
  if (!job.invocation->cuda.device_tasks.empty()) {
    GPUCC_TRY(DeliverTasks(job, plan));
  } else if (!query.shim.output.empty()) {
    plan.written_in_place = {job.output};
  } else if (!job.output.empty()) {
    // Last, so that an object is never newer than its depfile.
    plan.deliveries.push_back({query.shim.OutputPlaceholder(), job.output});
  }
  return plan;
}

}  // namespace gpucc
