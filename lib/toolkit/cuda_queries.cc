#include "lib/toolkit/cuda_queries.h"

#include "lib/support/paths.h"

namespace gpucc {
namespace {

StatusOr<std::string> AskNvcc(const CudaToolkit& toolkit, const std::string& option) {
  GPUCC_ASSIGN(const ProcessResult result, RunProcess(NvccCommand(toolkit, {option})));
  if (result.ok()) return result.out;
  return Error(Concat("'", toolkit.nvcc, " ", option, "' failed"),
               {.note = StringRef(result.err).trim().str()});
}

std::vector<Arch> ParseArchs(StringRef text) {
  std::vector<Arch> archs;
  for (const std::string& word : Split(text, ", \n")) {
    if (const std::optional<Arch> arch = ParseArch(word)) archs.push_back(*arch);
  }
  llvm::sort(archs);
  return archs;
}

// The one that nvcc compiles for when given none.
StatusOr<std::vector<Arch>> DefaultArch(const CudaToolkit& toolkit,
                                        const std::string& host_program) {
  GPUCC_ASSIGN(const ProcessResult result,
               RunProcess(NvccCommand(
                   toolkit, {"--dryrun", "-ccbin", host_program, "-E", "-x", "cu", "/dev/null"})));
  const StringRef macro = StringRef(result.err).split("-D__CUDA_ARCH__=").second.split("0 ").first;
  if (const std::optional<Arch> arch = ParseArch(macro)) return std::vector{*arch};
  return Error(Concat("'", toolkit.nvcc, "' does not show its default target"),
               {.hint = "name a target, as in --cuda-gpu-arch=sm_80"});
}

}  // namespace

Command NvccCommand(const CudaToolkit& toolkit, ArrayRef<std::string> arguments) {
  Command command{{toolkit.nvcc},
                  {{"NVCC_PREPEND_FLAGS", {}}, {"NVCC_APPEND_FLAGS", {}}, {"NVCC_CCBIN", {}}}};
  UnsetDepfileVariables(command.environment);
  Append(command.argv, arguments);
  return command;
}

StatusOr<std::string> CudaVersion(const CudaToolkit& toolkit) {
  GPUCC_ASSIGN(const std::string text, AskNvcc(toolkit, "--version"));
  const StringRef version = StringRef(text).split(", V").second.split('\n').first;
  if (version.empty()) return Error(Concat("'", toolkit.nvcc, "' does not report its version"));
  return version.str();
}

StatusOr<std::vector<Arch>> SupportedArchs(const CudaToolkit& toolkit) {
  GPUCC_ASSIGN(const std::string text, AskNvcc(toolkit, "--list-gpu-code"));
  std::vector<Arch> archs = ParseArchs(text);
  if (archs.empty()) return Error(Concat("'", toolkit.nvcc, "' lists no targets"));
  return archs;
}

StatusOr<std::vector<Arch>> NativeArchs(const CudaToolkit& toolkit) {
  GPUCC_ASSIGN(const ProcessResult result,
               RunProcess({{JoinPath(toolkit.bin_dir, "__nvcc_device_query")}}));
  std::vector<Arch> archs = ParseArchs(result.out);
  if (result.ok() && !archs.empty()) return archs;
  return Error("the target 'native' needs a GPU, and none was found",
               {StringRef(result.err).trim().str(), "name a target, as in --cuda-gpu-arch=sm_80"});
}

ArchQuery ArchQueryFor(const CudaToolkit& toolkit, const std::string& host_program) {
  return [&toolkit, host_program](StringRef name) {
    if (name == "default") return DefaultArch(toolkit, host_program);
    return name == "native" ? NativeArchs(toolkit) : SupportedArchs(toolkit);
  };
}

}  // namespace gpucc
