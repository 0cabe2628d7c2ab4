#include "lib/backends/nvcc/origins.h"

#include <memory>
#include <set>

#include "lib/backends/line_markers.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/tool_list.h"

namespace gpucc {
namespace {

// The options of a preprocessing pass that decide where headers and programs are found.
Words SearchOptions(const NvccContext& context) {
  const Words& argv = context.listing.Find(ListedCommand::kPreprocess)->argv;
  Words kept;
  for (size_t i = 1; i < argv.size(); ++i) {
    if (IsOneOf(argv[i], {"-o", "-x", "-include"})) {
      ++i;
    } else if (argv[i] != "-E" && argv[i] != context.query.shim.SourcePlaceholder()) {
      kept.push_back(argv[i]);
    }
  }
  return context.query.shim.Substitute(kept);
}

// A probe that fails must not fail the build: the identity is then one that matches no entry.
Status WriteIdentity(const StatusOr<HostDetails>& details, const std::string& path) {
  if (!details.ok()) return WriteFile(path, RandomName());
  return WriteToolList(path, details->programs);
}

}  // namespace

void AddOrigins(const NvccContext& context, Plan& plan) {
  const GpuJob& job = context.job;
  Origins known{.sources = {job.source},
                .tools = {job.toolkit.nvcc},
                .macro_options = context.query.shim.macros};
  // With nvcc.profile, and the real program if nvcc is a script.
  for (const std::string& name : ListDirectory(job.toolkit.bin_dir)) {
    if (name.starts_with("nvcc")) known.tools.push_back(JoinPath(job.toolkit.bin_dir, name));
  }
  Words texts;
  for (const Step& step : plan.steps) {
    if (step.name == "preprocess") texts.push_back(step.outputs[0]);
    if (!step.command.argv.empty()) known.tools.push_back(step.command.argv[0]);
    Append(known.tools, step.tools);
    if (step.assembles) known.assembled_text = step.inputs[0];
  }

  const auto details = std::make_shared<StatusOr<HostDetails>>();
  const std::string identity = context.HostIdentityFile();
  plan.steps.push_back(
      InternalStep("probe host compiler", {}, {identity},
                   [=, host = job.host, options = SearchOptions(context), scratch = job.scratch] {
                     *details = ProbeHostCompiler(host, options, scratch);
                     return WriteIdentity(*details, identity);
                   }));

  const auto is_native = [](auto& option) { return StringRef(option.value).contains("native"); };
  if (job.source == "-" || llvm::any_of(job.targets, is_native)) return;
  plan.origins_inputs = texts;
  plan.origins_inputs.push_back(identity);
  plan.origins = [=]() -> StatusOr<Origins> {
    GPUCC_TRY(details->status());
    Origins origins = known;
    origins.search_dirs = (*details)->search_dirs;
    Append(origins.tools, (*details)->programs);
    std::set<std::string> seen = {kStubFile, kFatbinSourceFile};
    for (const std::string& path : texts) {
      GPUCC_ASSIGN(const auto text, MapFile(path));
      const Words files = IncludedFiles(text->getBuffer());
      if (files.empty()) return Error("the preprocessed text has no line markers");
      for (const std::string& file : files) {
        if (seen.insert(file).second) origins.sources.push_back(file);
      }
    }
    return origins;
  };
}

}  // namespace gpucc
