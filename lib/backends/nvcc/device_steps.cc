#include "lib/backends/nvcc/device_steps.h"

#include "lib/backends/output_check.h"
#include "lib/backends/ptx.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/prefix_map.h"

namespace gpucc {
namespace {

constexpr const char* kHiddenWorkingDirectory = "/proc/self/cwd";

Words UserWords(const NvccContext& context, const ListedCommand& listed, const PrefixMap& map) {
  const GpuJob& job = context.job;
  const std::string name = job.source == "-" ? "<stdin>" : job.source;
  const std::string placeholder = context.query.shim.SourcePlaceholder();
  Words words;
  for (std::string word : listed.argv) {
    const bool wants_absolute = !words.empty() && words.back() == "--orig_src_path_name";
    if (StringRef(word).contains(placeholder)) {
      word = ReplaceAll(word, placeholder, map.Apply(wants_absolute ? AbsolutePath(name) : name));
    } else {
      word = context.query.arguments.Reveal(word);
    }
    words.push_back(std::move(word));
  }
  return words;
}

// Applies the prefix maps to the PTX, which cicc has no option for.
std::string MapPtxFiles(StringRef ptx, const PrefixMap& map, const std::string& working_directory) {
  return FixPtxFiles(ptx, [&](StringRef path) {
    const bool hidden = path.consume_front(kHiddenWorkingDirectory);
    return map.Apply(Concat(hidden ? working_directory : "", path));
  });
}

void CompleteCicc(const NvccContext& context, const PrefixMap& map, Step& step) {
  if (const auto folder = context.listing.script.variables.find("NVVMIR_LIBRARY_DIR");
      folder != context.listing.script.variables.end()) {
    for (const std::string& name : ListDirectory(folder->second)) {
      step.tools.push_back(RealPath(JoinPath(folder->second, name)));
    }
  }

  const Words& argv = step.command.argv;
  const bool debug =
      llvm::is_contained(argv, "-g") || llvm::is_contained(argv, "-generate-line-info");
  const std::string working_directory = WorkingDirectory();
  if (debug) {
    // cicc takes the folder for its debug information from $PWD.
    const std::string mapped = map.Apply(working_directory);
    if (mapped != working_directory) step.command.environment["PWD"] = kHiddenWorkingDirectory;
    step.facts.push_back({"mapped working folder", mapped});
    for (const std::string& option : context.query.shim.options) {
      if (StringRef(option).contains("-prefix-map=")) step.facts.push_back({"option", option});
    }
  }
  step.finish = [=, outputs = step.outputs,
                 output_is_ptx = context.job.mode == Mode::kPtx]() -> Status {
    for (const std::string& path : outputs) {
      if (path.ends_with(".stub.c")) {
        GPUCC_TRY(
            EditFile(path, [&](StringRef stub) { return ReplaceAll(stub, path, kStubFile); }));
      } else if (debug && (path.ends_with(".ptx") || output_is_ptx)) {
        GPUCC_TRY(EditFile(
            path, [&](StringRef ptx) { return MapPtxFiles(ptx, map, working_directory); }));
      }
    }
    return OkStatus();
  };
}

}  // namespace

StatusOr<Step> ToolkitStep(const NvccContext& context, const ListedCommand& listed) {
  const PrefixMap map = PrefixMap::FromArguments(context.query.shim.options);
  Step step{.name = FileName(listed.argv[0]),
            .target = listed.tool == ListedCommand::kCudafe ? "" : listed.target,

            .inputs = listed.inputs,
            .outputs = listed.outputs};
  GPUCC_ASSIGN(step.command, context.listing.script.CommandFor(UserWords(context, listed, map),
                                                               context.job.scratch));
  step.cacheable = context.for_cache;

  switch (listed.tool) {
    case ListedCommand::kCudafe:
      step.is_front_end = true;
      step.cost = 4;
      step.memory_per_input_byte = 60;
      break;
    case ListedCommand::kCicc:
      step.is_front_end = true;
      step.cost = 8;
      step.memory_per_input_byte = 100;
      CompleteCicc(context, map, step);
      break;
    case ListedCommand::kPtxas:
      step.cost = 3;
      step.memory_per_input_byte = 100;
      break;
    default:
      step.cost = 0.1;
      step.cacheable = false;  // Quicker to run than to look up.
      break;
  }
  AddOutputCheck(step);
  return step;
}

}  // namespace gpucc
