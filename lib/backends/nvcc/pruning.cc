#include "lib/backends/nvcc/pruning.h"

#include <memory>
#include <set>

#include "lib/backends/line_markers.h"
#include "lib/backends/nvcc/host_steps.h"
#include "lib/backends/nvcc/verified_versions.h"
#include "lib/prune/prune.h"
#include "lib/prune/vetted.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

struct Pass {
  std::string whole;
  std::string pruned;
  bool may_share = false;
};

Status PrunePasses(const std::vector<Pass>& passes, const std::string& stub_headers,
                   const std::shared_ptr<Likenesses>& likenesses) {
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  std::vector<StringRef> texts;
  for (const Pass& pass : passes) {
    GPUCC_ASSIGN(files.emplace_back(), MapFile(pass.whole));
    texts.push_back(files.back()->getBuffer());
  }
  std::string later_text;
  if (!stub_headers.empty()) {
    GPUCC_ASSIGN(later_text, ReadFile(stub_headers));
  }
  prune::Pruner pruner(texts, prune::VettedHeaders(texts.front()));
  for (const auto& [i, pass] : llvm::enumerate(passes)) {
    GPUCC_TRY(WriteFile(pass.pruned, pruner.Prune(i, i == 0 ? later_text : "")));
    for (size_t j = 0; j < i && pass.may_share; ++j) {
      if (!passes[j].may_share) continue;
      if (auto lines = pruner.Compare(i, j)) {
        (*likenesses)[std::minmax(pass.pruned, passes[j].pruned)] = *std::move(lines);
      }
    }
  }
  return OkStatus();
}

Status CopyPasses(const std::vector<Pass>& passes, const std::shared_ptr<Likenesses>& likenesses) {
  likenesses->clear();
  for (const Pass& pass : passes) {
    GPUCC_ASSIGN(const auto text, MapFile(pass.whole));
    GPUCC_TRY(WriteFile(pass.pruned, text->getBuffer()));
  }
  return OkStatus();
}

// Gives a step that leaves the texts whole, if they include a library that is not verified.
StatusOr<std::optional<Step>> PruneIfVerified(const Step& prune, const std::vector<Pass>& passes,
                                              const std::shared_ptr<Likenesses>& likenesses) {
  std::set<std::string> headers;
  for (const Pass& pass : passes) {
    GPUCC_ASSIGN(const auto text, MapFile(pass.whole));
    for (std::string& file : IncludedFiles(text->getBuffer())) headers.insert(std::move(file));
  }
  const std::string why = UnverifiedLibrary({headers.begin(), headers.end()});
  if (why.empty()) return prune.action();
  Step copy = InternalStep("skip pruning", prune.inputs, prune.outputs,
                           std::bind_front(CopyPasses, passes, likenesses));
  copy.remark = "not pruned: " + why;
  return copy;
}

// Verify mode keeps the unpruned result, and is how a new version gets verified.
bool NeedsVerifiedVersions(const NvccContext& context) {
  return context.job.settings->prune != Shortcut::kVerify;
}

// Whether device code that nothing calls can still leave a trace.
bool KeepsUncalledCode(const Step& step) {
  return llvm::any_of(step.command.argv,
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

StatusOr<std::shared_ptr<const Likenesses>> PruneFrontEnds(const NvccContext& context,
                                                           const std::string& text_folder,
                                                           std::vector<Step>& steps) {
  std::vector<Pass> passes;
  for (Step& step : steps) {
    if (!step.is_front_end) continue;
    const std::string whole = step.inputs[0];
    step.inputs[0] = context.Path(Stem(whole) + ".pruned.ii");
    std::ranges::replace(step.command.argv, whole, step.inputs[0]);
    passes.insert(Stem(whole) == "host" ? passes.begin() : passes.end(),
                  {JoinPath(text_folder, FileName(whole)), step.inputs[0],
                   MayShare(step) && !KeepsUncalledCode(step)});
  }
  Words inputs;
  Words outputs;
  for (const Pass& pass : passes) {
    inputs.push_back(pass.whole);
    outputs.push_back(pass.pruned);
  }
  auto likenesses = std::make_shared<Likenesses>();
  Step rerun = InternalStep("unpruned rerun", inputs, outputs,
                            std::bind_front(CopyPasses, passes, likenesses));
  rerun.counter = "unpruned reruns";
  std::string stub_headers;
  if (context.listing.Find(ListedCommand::kHostCompile) != nullptr) {
    GPUCC_ASSIGN(steps.emplace_back(), StubHeadersStep(context));
    stub_headers = inputs.emplace_back(steps.back().outputs[0]);
  }
  Step step = InternalStep("prune", inputs, outputs,
                           std::bind_front(PrunePasses, passes, stub_headers, likenesses));
  if (NeedsVerifiedVersions(context)) {
    step.action = std::bind_front(PruneIfVerified, step, passes, likenesses);
  }
  step.memory_per_input_byte = 4;
  step.fallback = std::make_shared<const Step>(std::move(rerun));
  steps.insert(steps.begin(), std::move(step));
  return likenesses;
}

}  // namespace gpucc
