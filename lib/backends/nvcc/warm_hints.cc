#include "lib/backends/nvcc/warm_hints.h"

#include "lib/formats/source_positions.h"
#include "lib/support/files.h"

namespace gpucc {
namespace {

bool IsOn(const NvccContext& context) {
  return context.for_cache && context.job.settings->warm != Shortcut::kOff;
}

// Other versions get a self-check: see lib/warm/self_check.h.
bool IsVerifiedToolkit(const NvccContext& context) {
  return IsOneOf(context.listing.version, {"12.9", "13.0"});
}

bool IsVerifiedGcc(const NvccContext& context) {
  return AnyStartsWith(context.listing.Find(ListedCommand::kCudafe)->argv,
                       {"--gnu_version=12", "--gnu_version=13"});
}

bool MayPrecompile(const NvccContext& context) {
  const GpuJob& job = context.job;
  return !context.listing.host_is_clang && job.mode == Mode::kObject && !job.traits.lto &&
         !job.traits.needs_real_output && !job.traits.records_macros;
}

// Leaves the output empty if the code may depend on its line numbers in unknown ways.
Status DigestCode(BuiltinCall& call) {
  std::string digests;
  for (const std::string& path : call.inputs) {
    GPUCC_ASSIGN(const auto text, MapFile(path));
    const std::optional<std::string> digest = DigestWithoutLineNumbers(text->getBuffer());
    if (!digest) {
      call.remark = "the code may use its line numbers";
      return WriteFile(call.outputs[0], "");
    }
    digests += *digest;
  }
  return WriteFile(call.outputs[0], digests);
}
const Builtin kDigestCode("digest code", DigestCode);

}  // namespace

void AllowWarmStarts(const NvccContext& context, Pipeline& pipeline) {
  if (!IsOn(context)) return;
  const auto allow = [&](Step& step, WarmStart kind, bool is_verified) {
    step.hints.warm_start = kind;
    step.hints.is_verified_version = is_verified;
    // A result from the cache would verify nothing.
    if (context.job.settings->warm == Shortcut::kVerify) step.hints.cacheable = false;
  };
  for (FrontEnd& front_end : pipeline.front_ends) {
    allow(front_end.step, front_end.is_for_host ? WarmStart::kCudafe : WarmStart::kCicc,
          IsVerifiedToolkit(context));
  }
  if (pipeline.host && MayPrecompile(context))
    allow(pipeline.host->compile, WarmStart::kGcc,
          IsVerifiedGcc(context) && IsVerifiedToolkit(context));
}

bool MayCutOff(const NvccContext& context, Pipeline& pipeline) {
  const auto shows_lines = [](const Step* step) {
    return step->hints.has_debug_information || AnyEndsWith(step->action.outputs, ".ltoir");
  };
  return IsOn(context) && IsVerifiedToolkit(context) && pipeline.host && MayPrecompile(context) &&
         context.job.settings->prune == Shortcut::kOff &&
         llvm::none_of(pipeline.Steps(), shows_lines);
}

void AddCutOff(const NvccContext& context, const Words& texts, Pipeline& pipeline, Plan& plan) {
  const std::string glue_read_set = context.GlueReadSet();
  plan.cut_off = {context.Path("code.digest"),
                  {context.query.shim.OutputPlaceholder(), glue_read_set},
                  {glue_read_set, context.HostReadSet()}};
  const std::vector<Step*> steps = pipeline.Steps();
  for (Step* step : llvm::drop_begin(steps, pipeline.preprocessing.size()))
    step->hints.can_be_cut_off = true;
  for (Step& step : plan.steps)
    step.hints.can_be_cut_off = llvm::is_contained(step.action.outputs, glue_read_set);
  plan.steps.push_back(kDigestCode.MakeStep(texts, {plan.cut_off->gate}));
}

}  // namespace gpucc
