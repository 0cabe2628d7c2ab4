#include "lib/backends/clang/planner.h"

#include "lib/action/read_set.h"
#include "lib/backends/clang/arguments.h"
#include "lib/backends/clang/reads.h"
#include "lib/backends/clang/selection.h"
#include "lib/backends/clang/steps.h"
#include "lib/job/output_check.h"
#include "lib/job/pass_steps.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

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

// The front ends list their headers. The tools are known already, and get a read set of their own.
Status AddReadSets(const GpuJob& job, const ClangListing& listing, Plan& plan) {
  const auto is_native = [](auto& option) { return StringRef(option.value).contains("native"); };
  const auto is_known = [](const Step& step) { return step.hints.cacheable; };
  if (llvm::any_of(job.targets, is_native) || !llvm::all_of(plan.steps, is_known))
    return OkStatus();
  Words tools = listing.configuration_files;
  tools.push_back(job.clang->path);
  if (job.rocm && !job.rocm->hipcc.empty()) tools.push_back(job.rocm->hipcc);
  for (const Step& step : plan.steps) {
    tools.push_back(step.action.command.argv[0]);
    Append(tools, step.action.tools);
    if (!step.action.read_set.empty()) plan.read_sets.push_back(step.action.read_set);
  }
  return WriteReadSet(plan.read_sets.emplace_back(job.scratch + "/tools.read"), {.tools = tools});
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
  plan.in_order = listing.has_hidden_edges;
  if (plan.in_order) plan.remarks = {"the steps run one by one: not all their files are known"};
  Words rules;
  for (const ClangCommand& command : listing.commands) {
    Action& action = plan.steps.emplace_back(ClangStep(command, job)).action;
    AddOutputCheck(action);
    if (command.IsFrontEnd()) rules.push_back(ListReadFiles(job, command.target, action));
  }
  const bool reusable = for_cache && !plan.in_order && job.source != "-";
  if (reusable) GPUCC_TRY(AddReadSets(job, listing, plan));
  for (Step& step : plan.steps) {
    // Cheap steps such as fatbinary are quicker to run than to look up. Side files, such as
    // coverage notes, are not among a step's outputs, so a cache hit would not restore them.
    step.hints.cacheable &= reusable && step.hints.cost >= 1 && !job.traits.needs_real_output;
  }
  if (insertion) plan.steps.push_back(*insertion);
  if (job.mode == Mode::kPreprocess) plan.steps.push_back(JoinTextsStep(texts, result));
  if (job.depfile.wanted) AddDepfileStep(job, rules, plan);
  if (in_place) {
    plan.written_in_place = {job.output};
  } else if (!job.output.empty()) {
    plan.deliveries.push_back({result, job.output});
  }
  return plan;
}

}  // namespace gpucc
