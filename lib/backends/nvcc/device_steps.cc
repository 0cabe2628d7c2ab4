#include "lib/backends/nvcc/device_steps.h"

#include "lib/formats/ptx.h"
#include "lib/job/gpu_properties.h"
#include "lib/job/output_check.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/prefix_map.h"

namespace gpucc {
namespace {

constexpr const char* kHiddenWorkingDirectory = "/proc/self/cwd";
constexpr const char* kOutOfTree = "out-of-tree";

bool HasDebugInformation(const Words& argv) {
  return llvm::is_contained(argv, "-g") || llvm::is_contained(argv, "-generate-line-info");
}

// The name that line information gives to a file at `relative`, before prefix maps. In a build that
// is out of tree, it depends only on the build folder's parent.
std::string LineInfoPath(StringRef relative, bool out_of_tree) {
  if (!out_of_tree) return AbsolutePath(relative.str());
  return relative.consume_front("../") ? JoinPath(ParentPath(WorkingDirectory()), relative)
                                       : relative.str();
}

Words UserWords(const NvccContext& context, const ListedCommand& listed) {
  const GpuJob& job = context.job;
  const std::string name = job.source == "-" ? "<stdin>" : job.source;
  const std::string placeholder = context.query.shim.SourcePlaceholder();
  Words words;
  for (std::string word : listed.argv) {
    // Besides debug information, only nvcc's own module id would use the absolute path. Without it,
    // the step is the same in every folder.
    const bool wants_absolute = !words.empty() && words.back() == "--orig_src_path_name" &&
                                HasDebugInformation(listed.argv);
    if (StringRef(word).contains(placeholder)) {
      const std::string path = wants_absolute ? LineInfoPath(name, IsOutOfTree(job)) : name;
      word = ReplaceAll(word, placeholder, MapPath(path, context.query.shim.options));
    } else {
      word = context.query.arguments.Reveal(word);
    }
    words.push_back(std::move(word));
  }
  return words;
}

// cicc writes the stub's temporary path into the stub. Left there, it would reach the host
// compile's text and change its cache key in every run.
Status RenameStub(BuiltinCall& call) {
  const std::string& path = call.arguments[0];
  return EditFile(path, [&](StringRef stub) { return ReplaceAll(stub, path, kStubFile); });
}
const Builtin kRenameStub("rename stub", RenameStub);

// Applies prefix maps to the paths in the PTX, since cicc has no option for that. The arguments are
// the PTX file, and then the -f...-prefix-map options and maybe kOutOfTree.
Status MapPtxPaths(BuiltinCall& call) {
  const bool out_of_tree = llvm::is_contained(call.arguments, kOutOfTree);
  return EditFile(call.arguments[0], [&](StringRef ptx) {
    return FixPtxFiles(ptx, [&](StringRef path) {
      const bool hidden = path.consume_front(Concat(kHiddenWorkingDirectory, "/"));
      return MapPath(hidden ? LineInfoPath(path, out_of_tree) : path.str(), call.arguments);
    });
  });
}
const Builtin kMapPtxPaths("map PTX paths", MapPtxPaths);

void CompleteCicc(const NvccContext& context, Action& action) {
  if (const auto folder = context.listing.script.variables.find("NVVMIR_LIBRARY_DIR");
      folder != context.listing.script.variables.end()) {
    for (const std::string& path : PathsIn(folder->second)) action.tools.push_back(RealPath(path));
  }
  const bool debug = HasDebugInformation(action.command.argv);
  if (debug) {
    // cicc takes the folder for its debug information from $PWD.
    const std::string mapped = MapPath(LineInfoFolder(context.job), context.query.shim.options);
    if (mapped != WorkingDirectory()) action.command.environment["PWD"] = kHiddenWorkingDirectory;
    action.properties.push_back({kMappedFolderLabel, mapped});
  }
  for (const std::string& path : action.outputs) {
    if (path.ends_with(".stub.c")) {
      action.filters.push_back(kRenameStub.With(path));
    } else if (debug && (path.ends_with(".ptx") || context.job.mode == Mode::kPtx)) {
      llvm::copy_if(context.query.shim.options,
                    std::back_inserter(action.filters.emplace_back(kMapPtxPaths.With(path))),
                    [](StringRef option) { return option.contains("-prefix-map="); });
      if (IsOutOfTree(context.job)) action.filters.back().emplace_back(kOutOfTree);
    }
  }
}

Hints HintsFor(ListedCommand::Tool tool) {
  using enum ListedCommand::Tool;
  if (tool == kCudafe) return {.cost = 4, .memory_per_input_byte = 60, .is_front_end = true};
  if (tool == kCicc) return {.cost = 8, .memory_per_input_byte = 100, .is_front_end = true};
  if (tool == kPtxas) return {.cost = 3, .memory_per_input_byte = 100};
  return {.cost = 0.1};
}

}  // namespace

StatusOr<Step> ToolkitStep(const NvccContext& context, const ListedCommand& listed) {
  GPUCC_ASSIGN(const Command command,
               context.listing.script.CommandFor(UserWords(context, listed), context.job.scratch));
  Step step{FileName(listed.argv[0]),
            listed.tool == ListedCommand::kCudafe ? "" : listed.target,
            {command, listed.inputs, listed.outputs},
            HintsFor(listed.tool)};
  if (listed.tool == ListedCommand::kCicc) CompleteCicc(context, step.action);
  // fatbinary is quicker to run than to look up.
  step.hints.cacheable = context.for_cache && listed.tool != ListedCommand::kFatbinary;
  step.hints.has_debug_information = HasDebugInformation(command.argv);
  step.TakePathOutOfKey();
  AddOutputCheck(step.action);
  return step;
}

}  // namespace gpucc
