#include "lib/backends/nvcc/read_sets.h"

#include "lib/action/read_set.h"
#include "lib/backends/nvcc/host_steps.h"
#include "lib/formats/directive_scan.h"
#include "lib/formats/line_markers.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// The options of a preprocessing pass that decide where headers and programs are found.
Words SearchOptions(const NvccContext& context) {
  const HostShim& shim = context.query.shim;
  const ListedCommand& pass = *context.listing.Find(ListedCommand::kPreprocess);
  return shim.Substitute(
      pass.ArgumentsWithout({"-o", "-x", "-include"}, {"-E", shim.SourcePlaceholder()}));
}

// A probe that fails must not fail the build. It only keeps the results out of the cache.
Status ProbeCompiler(BuiltinCall& call) {
  const HostCompiler host{call.Values("compiler"), call.step.action.command.environment};
  const StatusOr<HostDetails> details =
      ProbeHostCompiler(host, call.Values("option"), ParentPath(AbsolutePath(call.outputs[0])));
  return WriteReadSet(call.outputs[0],
                      details.ok()
                          ? ReadSet{.search_dirs = details->search_dirs, .tools = details->programs}
                          : ReadSet{.why_incomplete = Message(details.status()).str()});
}
const Builtin kProbe("probe host compiler", ProbeCompiler);

// The inputs are preprocessed texts, whose line markers name the headers.
Status ListHeaders(BuiltinCall& call) {
  ReadSet read{call.Values("source"), {}, call.Values("tool"), call.Values("macro")};
  for (const std::string& path : call.inputs) {
    GPUCC_ASSIGN(const auto text, MapFile(path));
    const Words files = IncludedFiles(text->getBuffer());
    if (files.empty()) read.why_incomplete = "the preprocessed text has no line markers";
    if (FileName(path) == kHostTextFile && AssemblerReadsFiles(text->getBuffer()))
      read.why_incomplete = "its assembly code reads other files";
    llvm::copy_if(files, std::back_inserter(read.sources),
                  [](StringRef file) { return !IsOneOf(file, {kStubFile, kFatbinSourceFile}); });
  }
  return WriteReadSet(call.outputs[0], read);
}
const Builtin kListHeaders("list headers", ListHeaders);

}  // namespace

void AddReadSetSteps(const NvccContext& context, Pipeline& pipeline, const Words& texts,
                     Plan& plan) {
  const GpuJob& job = context.job;
  Words arguments = Named("compiler", job.host.words);
  Append(arguments, Named("option", SearchOptions(context)));
  plan.steps.push_back(kProbe.MakeStep({}, {context.HostReadSet()}, arguments));
  plan.steps.back().action.command.environment = job.host.environment;

  const auto is_native = [](auto& option) { return StringRef(option.value).contains("native"); };
  if (job.source == "-" || llvm::any_of(job.targets, is_native)) return;
  Words tools = {job.toolkit.nvcc, job.host.words[0]};
  // With nvcc.profile, and the real program if nvcc is a script.
  Append(tools, PathsIn(job.toolkit.bin_dir, "nvcc"));
  for (const Step* step : pipeline.Steps()) {
    if (!IsBuiltin(*step)) tools.push_back(step->action.command.argv[0]);
    Append(tools, step->action.tools);
  }
  arguments = Named("tool", tools);
  Append(arguments, Named("macro", context.query.shim.macros));
  plan.read_sets = {context.Path("headers.read"), context.HostReadSet()};
  if (pipeline.host) {
    plan.read_sets.push_back(context.GlueReadSet());
    plan.steps.push_back(
        kListHeaders.MakeStep({context.Path(kHostTextFile)}, {context.GlueReadSet()}, arguments));
    plan.steps.back().target = "glue";
  }
  Append(arguments, Named("source", job.source));
  plan.steps.push_back(kListHeaders.MakeStep(texts, {plan.read_sets[0]}, arguments));
}

}  // namespace gpucc
