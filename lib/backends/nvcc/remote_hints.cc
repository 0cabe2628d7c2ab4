#include "lib/backends/nvcc/remote_hints.h"

namespace gpucc {
namespace {

// A step that may be cached is known to read nothing but its inputs and tools.
void Allow(Step& step, Remote kind, const char* objection = nullptr) {
  if (!step.hints.cacheable) objection = "it cannot be cached";
  if (objection == nullptr) {
    step.hints.remote = kind;
  } else {
    step.hints.why_not_remote = objection;
  }
}

// These forms hold the worker's folder where it cannot be replaced.
const char* ObjectionToFrontEnd(const Words& argv) {
  if (llvm::is_contained(argv, "-g")) return "it writes full debug information";
  const auto asks_for_bitcode = [](StringRef word) {
    return IsOneOf(word, {"-lto", "-olto", "--emit-optix-ir"}) || word.ends_with(".ltoir");
  };
  return llvm::any_of(argv, asks_for_bitcode) ? "it writes bitcode" : nullptr;
}

const char* ObjectionToHostCompile(const GpuJob& job) {
  if (job.mode != Mode::kObject || job.traits.lto) return "it writes no plain object";
  return job.host_wrapper.empty() ? nullptr : "the host compiler is a script";
}

}  // namespace

void AllowRemoteExecution(const NvccContext& context, Pipeline& pipeline) {
  for (FrontEnd& front_end : pipeline.front_ends) {
    Allow(front_end.step, Remote::kFrontEnd,
          ObjectionToFrontEnd(front_end.step.action.command.argv));
    for (Step& ptxas : front_end.assemblers) Allow(ptxas, Remote::kPtxas);
  }
  if (pipeline.host)
    Allow(pipeline.host->compile, Remote::kHostCompiler, ObjectionToHostCompile(context.job));
}

}  // namespace gpucc
