#include "lib/job/pass_steps.h"

#include "lib/action/builtin.h"
#include "lib/formats/depfile.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

Status WriteDepfile(BuiltinCall& call) {
  const auto has = [&](StringRef flag) { return llvm::is_contained(call.arguments, flag); };
  const DepfileOptions options{.phony_targets = has("phony-targets"),
                               .nvcc_layout = has("nvcc-layout"),
                               .targets = call.Values("target")};
  GPUCC_ASSIGN(const Words rules, ReadFiles(call.inputs));
  return WriteFile(call.outputs[0], MergeDepfiles(rules, options, has("from-stdin")));
}
const Builtin kWriteDepfile("write depfile", WriteDepfile);

Status JoinTexts(BuiltinCall& call) {
  GPUCC_ASSIGN(const Words texts, ReadFiles(call.inputs));
  return WriteFile(call.outputs[0], llvm::join(texts, ""));
}
const Builtin kJoinTexts("join passes", JoinTexts);

Status WriteMessages(BuiltinCall& call) {
  const std::string messages = call.result.out + call.result.err;
  if (call.arguments[1] == "silence") call.result.out = call.result.err = "";
  return WriteFile(call.arguments[0], messages);
}
const Builtin kSaveMessages("save messages", WriteMessages);

}  // namespace

StatusOr<Words> ReadFiles(const Words& paths) {
  Words texts;
  for (const std::string& path : paths) {
    GPUCC_ASSIGN(texts.emplace_back(), ReadFile(path));
  }
  return texts;
}

void AddDepfileStep(const GpuJob& job, const Words& rules, Plan& plan) {
  Words arguments = Named("target", job.depfile.targets);
  if (job.depfile.phony_targets) arguments.emplace_back("phony-targets");
  if (job.depfile.nvcc_layout) arguments.emplace_back("nvcc-layout");
  if (job.source == "-") arguments.emplace_back("from-stdin");
  const std::string merged = job.scratch + "/depfile";
  plan.steps.push_back(kWriteDepfile.MakeStep(rules, {merged}, arguments));
  plan.deliveries.push_back({merged, job.depfile.path});
}

std::string SaveMessages(Step& step, const std::string& folder, bool silence) {
  Words& outputs = step.action.outputs;
  const std::string name = outputs.empty() ? step.Title() : FileName(outputs[0]);
  outputs.push_back(Concat(folder, "/", name, ".messages"));
  step.action.filters.push_back(
      kSaveMessages.With({outputs.back(), silence ? "silence" : "print"}));
  return outputs.back();
}

Step JoinTextsStep(const Words& texts, const std::string& output) {
  return kJoinTexts.MakeStep(texts, {output});
}

}  // namespace gpucc
