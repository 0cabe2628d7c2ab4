#include "lib/backends/clang/planner.h"

#include "lib/backends/clang/arguments.h"
#include "lib/backends/clang/reads.h"
#include "lib/backends/clang/selection.h"
#include "lib/backends/clang/steps.h"
#include "lib/backends/output_check.h"
#include "lib/backends/pass_steps.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

using Reads = std::vector<FrontEndReads>;

StatusOr<ClangListing> AskDriver(const GpuJob& job, const Words& arguments,
                                 const std::string& output) {
  const std::string temporaries = job.scratch + "/driver";
  GPUCC_TRY(CreateDirectories(temporaries));
  Command command = job.clang->CommandFor({"-###", "-o", output});
  if (job.coloured) command.argv.emplace_back("-fcolor-diagnostics");
  Append(command.argv, arguments);
  command.environment["TMPDIR"] = temporaries;
  command.stdin_path = "/dev/null";
  GPUCC_ASSIGN(const ProcessResult result, RunProcess(command));
  ClangListing listing = ParseClangListing(result.err, temporaries, job.scratch);
  // Before version 17, clang exits with 0 after some errors when it only lists.
  if (result.ok() && !listing.commands.empty() && !StringRef(listing.messages).contains("error: "))
    return listing;
  return Error(
      Concat(FileName(job.clang->path), " rejects the options for '", job.source, "'"),
      {.note = StringRef(listing.messages.empty() ? result.err : listing.messages).trim().str()});
}

std::function<StatusOr<Origins>()> OriginsOf(const Reads& reads, const Words& tools) {
  return [=]() -> StatusOr<Origins> {
    Origins origins{.tools = tools};
    for (const FrontEndReads& pass : reads) GPUCC_TRY(pass.AddTo(origins));
    return origins;
  };
}

Words ListPaths(const Reads& reads) {
  Words paths;
  for (const FrontEndReads& pass : reads) paths.push_back(pass.list_path());
  return paths;
}

void AddPlanOrigins(const GpuJob& job, const ClangListing& listing, const Reads& reads,
                    Plan& plan) {
  if (llvm::any_of(job.targets,
                   [](auto& option) { return StringRef(option.value).contains("native"); }))
    return;
  Words tools = listing.configuration_files;
  tools.push_back(job.clang->path);
  if (job.rocm && !job.rocm->hipcc.empty()) tools.push_back(job.rocm->hipcc);
  for (const Step& step : plan.steps) {
    if (!step.cacheable) return;
    tools.push_back(step.command.argv[0]);
    Append(tools, step.tools);
  }
  plan.origins = OriginsOf(reads, tools);
  plan.origins_inputs = ListPaths(reads);
}

Reads AddCommandSteps(const GpuJob& job, ClangListing& listing, bool for_cache, Plan& plan) {
  Reads reads;
  for (ClangCommand& command : listing.commands) {
    if (command.IsFrontEnd())
      reads.emplace_back(command, job.scratch, job.depfile.missing_headers_are_generated);
    Step step = ClangStep(command, job);
    AddOutputCheck(step);
    if (command.IsFrontEnd()) step.origins = OriginsOf({reads.back()}, {});
    if (listing.has_hidden_edges) {
      // These name no files. They only put the steps in a row.
      step.inputs.push_back(Concat(job.scratch, "/turn.", plan.steps.size()));
      step.outputs.push_back(Concat(job.scratch, "/turn.", plan.steps.size() + 1));
    }
    plan.steps.push_back(std::move(step));
  }
  const bool reusable = for_cache && !listing.has_hidden_edges && job.source != "-";
  if (reusable) AddPlanOrigins(job, listing, reads, plan);
  for (Step& step : plan.steps) {
    // Joining is quicker than a look-up, and a step that writes side files is not wholly known.
    step.cacheable &= reusable && step.cost >= 1 && !job.traits.needs_real_output;
  }
  return reads;
}

}  // namespace

StatusOr<Plan> PlanClangCompile(const GpuJob& job, bool for_cache) {
  const bool in_place = job.mode <= Mode::kAssembly && job.traits.needs_real_output;
  std::string result = in_place ? job.output : job.scratch + "/output";
  GPUCC_ASSIGN(const ClangArguments arguments, MakeClangArguments(job));
  GPUCC_ASSIGN(ClangListing listing, AskDriver(job, arguments.words, result));
  if (job.language == GpuLanguage::kCuda)
    GPUCC_TRY(FitToCudaTargets(listing.commands, arguments.cuda_targets, job.scratch));
  GPUCC_TRY(FitToMode(listing.commands, job));
  if (IsDeviceOnly(job.mode)) result = listing.commands.back().outputs.front();
  Words texts;
  for (const ClangCommand& command : listing.commands) Append(texts, command.outputs);
  GPUCC_ASSIGN(const std::optional<Step> insertion, EmbedFatbinLater(listing.commands.back(), job));

  Plan plan{.source = job.source, .scratch = job.scratch, .identity = job.Identity()};
  plan.warnings = listing.messages + arguments.warnings;
  if (listing.has_hidden_edges)
    plan.remarks = {"the steps run one by one: not all their files are known"};
  const Reads reads = AddCommandSteps(job, listing, for_cache, plan);
  if (insertion) plan.steps.push_back(*insertion);
  if (job.mode == Mode::kPreprocess) plan.steps.push_back(JoinTextsStep(texts, result));
  if (job.depfile.wanted) {
    const auto rules = [=, user_only = job.depfile.user_headers_only]() -> StatusOr<Words> {
      Words texts;
      for (const FrontEndReads& pass : reads) {
        GPUCC_ASSIGN(texts.emplace_back(), pass.MakeRule(user_only));
      }
      return texts;
    };
    AddDepfileStep(job, ListPaths(reads), rules, plan);
  }
  if (in_place) {
    plan.written_in_place = {job.output};
  } else if (!job.output.empty()) {
    plan.deliveries.push_back({result, job.output});
  }
  return plan;
}

}  // namespace gpucc
