#include "lib/backends/nvcc/pruning.h"

#include <memory>

#include "lib/backends/nvcc/host_steps.h"
#include "lib/prune/prune.h"
#include "lib/prune/vetted.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

Status WritePruned(const Words& inputs, const Words& outputs, const std::string& stub_headers) {
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  std::vector<StringRef> texts;
  for (const std::string& path : inputs) {
    GPUCC_ASSIGN(files.emplace_back(), MapFile(path));
    texts.push_back(files.back()->getBuffer());
  }
  const prune::VettedHeaders vetted(texts.front());
  std::string later_text;
  if (!stub_headers.empty()) {
    GPUCC_ASSIGN(later_text, ReadFile(stub_headers));
  }
  for (const auto& [path, text] :
       llvm::zip_equal(outputs, prune::PrunePasses(texts, vetted, later_text))) {
    GPUCC_TRY(WriteFile(path, text));
  }
  return OkStatus();
}

Status WriteWhole(const Words& inputs, const Words& outputs) {
  for (const auto& [from, to] : llvm::zip_equal(inputs, outputs)) {
    GPUCC_ASSIGN(const auto text, MapFile(from));
    GPUCC_TRY(WriteFile(to, text->getBuffer()));
  }
  return OkStatus();
}

}  // namespace

std::string WhyNotPruned(const NvccContext& context) {
  for (const std::string& option : context.query.shim.options) {
    if (IsOneOf(option, {"-fkeep-inline-functions", "-fkeep-static-functions", "-femit-all-decls",
                         "-fno-eliminate-unused-debug-types", "-Wsystem-headers"})) {
      return option + " asks for unused code too";
    }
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
  return "";
}

Status PruneFrontEnds(const NvccContext& context, const std::string& text_folder,
                      std::vector<Step>& steps) {
  Words inputs;
  Words outputs;
  for (Step& step : steps) {
    if (!step.is_front_end) continue;
    const std::string whole = step.inputs[0];
    step.inputs[0] = context.Path(Stem(whole) + ".pruned.ii");
    std::ranges::replace(step.command.argv, whole, step.inputs[0]);
    const bool is_host = Stem(whole) == "host";  // Its text goes first.
    inputs.insert(is_host ? inputs.begin() : inputs.end(), JoinPath(text_folder, FileName(whole)));
    outputs.insert(is_host ? outputs.begin() : outputs.end(), step.inputs[0]);
  }
  Step rerun =
      InternalStep("unpruned rerun", inputs, outputs, std::bind_front(WriteWhole, inputs, outputs));
  rerun.counter = "unpruned reruns";
  std::string stub_headers;
  if (context.listing.Find(ListedCommand::kHostCompile) != nullptr) {
    GPUCC_ASSIGN(steps.emplace_back(), StubHeadersStep(context));
    stub_headers = steps.back().outputs[0];
  }
  Step step = InternalStep("prune", inputs, outputs,
                           std::bind_front(WritePruned, inputs, outputs, stub_headers));
  if (!stub_headers.empty()) step.inputs.push_back(stub_headers);
  step.fallback = std::make_shared<const Step>(std::move(rerun));
  steps.insert(steps.begin(), std::move(step));
  return OkStatus();
}

}  // namespace gpucc
