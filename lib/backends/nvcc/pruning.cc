#include "lib/backends/nvcc/pruning.h"

#include <set>

#include "lib/backends/nvcc/host_steps.h"
#include "lib/backends/nvcc/sharing.h"
#include "lib/backends/nvcc/verified_versions.h"
#include "lib/formats/line_markers.h"
#include "lib/prune/prune.h"
#include "lib/prune/vetted.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// Both built-in tools here take the unpruned texts as inputs, the host's first. Their outputs are
// one text for each input, and last the file of DifferingFunctions that sharing reads.
Status CopyTexts(BuiltinCall& call) {
  for (const auto& [whole, copy] : llvm::zip(call.inputs, ArrayRef(call.outputs).drop_back())) {
    GPUCC_ASSIGN(const auto text, MapFile(whole));
    GPUCC_TRY(WriteFile(copy, text->getBuffer()));
  }
  return WriteFile(call.outputs.back(), "");
}
const Builtin kRerun("unpruned rerun", CopyTexts);

std::string UnverifiedLibraryIn(ArrayRef<StringRef> texts) {
  std::set<std::string> headers;
  for (const StringRef text : texts) {
    for (std::string& file : IncludedFiles(text)) headers.insert(std::move(file));
  }
  return UnverifiedLibrary({headers.begin(), headers.end()});
}

// A further input after the texts holds the headers that the stub adds to the host's text. Whatever
// those name must survive pruning too.
Status PruneTexts(BuiltinCall& call) {
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  std::vector<StringRef> texts;
  for (const std::string& path : call.inputs) {
    GPUCC_ASSIGN(files.emplace_back(), MapFile(path));
    texts.push_back(files.back()->getBuffer());
  }
  const Words targets = call.Values("sharing-target");  // Empty for a text that cannot share.
  const StringRef later_text = texts.size() > targets.size() ? texts.back() : "";
  texts.resize(targets.size());
  if (const std::string why = call.arguments[0] == "any-version" ? "" : UnverifiedLibraryIn(texts);
      !why.empty()) {
    call.remark = "not pruned: " + why;
    return CopyTexts(call);
  }
  prune::Pruner pruner(texts, prune::VettedHeaders(texts.front()));
  std::string differences;
  for (size_t i = 0; i < texts.size(); ++i) {
    GPUCC_TRY(WriteFile(call.outputs[i], pruner.Prune(i, i == 0 ? later_text : "")));
    for (size_t j = 0; j < i && !targets[i].empty(); ++j) {
      if (const auto lines = targets[j].empty() ? std::nullopt : pruner.Compare(i, j))
        differences += DifferingFunctions(targets[i], targets[j], *lines);
    }
  }
  return WriteFile(call.outputs.back(), differences);
}
const Builtin kPrune("prune", PruneTexts);

// Verify mode keeps the unpruned result, and is how a new version gets verified.
bool NeedsVerifiedVersions(const NvccContext& context) {
  return context.job.settings->prune != Shortcut::kVerify;
}

// Whether device functions that nothing calls still affect cicc's output. If so, two targets whose
// texts differ in such functions cannot share a cicc run.
bool KeepsUncalledCode(const Step& step) {
  return llvm::any_of(step.action.command.argv,
                      [](StringRef word) { return IsOneOf(word, {"--device-c", "-g"}); });
}

}  // namespace

std::string WhyNotPruned(const NvccContext& context) {
  for (const std::string& option : context.query.shim.options) {
    if (IsOneOf(option, {"-fkeep-inline-functions", "-fkeep-static-functions", "-femit-all-decls",
                         "-fno-eliminate-unused-debug-types", "-Wsystem-headers"})) {
      return option + " asks for unused code too";
    }
    if (option == "-fno-operator-names") return option + " makes names of `and`, `not` and so on";
  }
  for (const ListedCommand& listed : context.listing.commands) {
    if (listed.tool != ListedCommand::kCicc) continue;
    if (llvm::is_contained(listed.argv, "--keep-device-functions")) {
      return "--keep-device-functions asks for unused code too";
    }
    for (const char* option : {"-lto", "-olto", "--emit-optix-ir"}) {
      if (llvm::is_contained(listed.argv, option)) return "its device code is kept as IR";
    }
  }
  return NeedsVerifiedVersions(context) ? UnverifiedToolkit(context.listing.version) : "";
}

Status PruneAndShare(const NvccContext& context, const std::string& text_folder,
                     Pipeline& pipeline) {
  Words inputs;
  Words outputs;
  Words arguments = {NeedsVerifiedVersions(context) ? "verified-versions" : "any-version"};
  std::ranges::stable_partition(pipeline.front_ends, &FrontEnd::is_for_host);
  for (FrontEnd& front_end : pipeline.front_ends) {
    Action& action = front_end.step.action;
    const std::string whole = action.inputs[0];
    inputs.push_back(JoinPath(text_folder, FileName(whole)));
    action.inputs[0] = outputs.emplace_back(context.Path(Stem(whole) + ".pruned.ii"));
    std::ranges::replace(action.command.argv, whole, action.inputs[0]);
    const bool may_share = MayShare(front_end) && !KeepsUncalledCode(front_end.step);
    arguments.push_back("sharing-target=" + (may_share ? front_end.step.target : ""));
  }
  outputs.push_back(context.Path("differing-functions"));
  Step prune = kPrune.MakeStep(inputs, outputs, arguments);
  prune.hints.memory_per_input_byte = 4;
  prune.recovery = {kRerun.MakeStep(inputs, outputs)};
  prune.recovery[0].hints.counter = "unpruned reruns";
  if (pipeline.host) {
    GPUCC_ASSIGN(pipeline.pruning.emplace_back(), StubHeadersStep(context));
    Append(prune.action.inputs, pipeline.pruning.back().action.outputs);
  }
  pipeline.pruning.push_back(std::move(prune));
  ShareFrontEnds(context, pipeline, outputs.back());
  return OkStatus();
}

}  // namespace gpucc
