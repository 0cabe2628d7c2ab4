#include <array>
#include <functional>
#include <map>

#include "driver/configure/choices.h"
#include "lib/support/paths.h"
#include "lib/toolkit/cuda_clang.h"
#include "lib/toolkit/cuda_queries.h"
#include "lib/toolkit/cudnn.h"
#include "lib/toolkit/versions.h"

namespace gpucc {
namespace {

// The folder that holds bin/nvcc. That may be a script whose options matter, as conda's is.
std::string RootOf(const CudaToolkit& toolkit) {
  return ParentPath(toolkit.nvcc.ends_with("/bin/nvcc") ? ParentPath(toolkit.nvcc)
                                                        : toolkit.bin_dir);
}

// TF_CUDA_VERSION=13 admits 13.0.88, and so does 13.0.
Status CheckVersionVariable(const char* variable, StringRef product, const std::string& version) {
  const std::string wanted = StringRef(GetEnv(variable)).trim().str();
  if (wanted.empty() || (version + ".").starts_with(wanted + ".")) return OkStatus();
  return Error(Concat(variable, " asks for ", wanted, ", and this is ", product, " ", version),
               {.hint = Concat("give the folder of that version, or unset ", variable)});
}

// TensorFlow has no name for PTX without machine code.
std::string CapabilitiesText(ArrayRef<Target> targets) {
  std::map<Arch, bool> has_ptx;
  for (const Target& target : targets) has_ptx[target.arch] |= target.code == CodeKind::kPtx;
  Words names;
  for (const auto& [arch, ptx] : has_ptx)
    names.push_back((ptx ? "compute_" : "sm_") + arch.ToString());
  return llvm::join(names, ",");
}

std::string TargetsOfGpus(const CudaToolkit& toolkit) {
  const std::vector<Arch> supported = SupportedArchs(toolkit).value_or(std::vector<Arch>{});
  std::vector<Target> targets;
  for (const Arch& arch : NativeArchs(toolkit).value_or(std::vector<Arch>{})) {
    if (llvm::is_contained(supported, arch)) targets.push_back({arch, arch});
  }
  if (!targets.empty())
    targets.push_back({targets.back().arch, targets.back().arch, CodeKind::kPtx});
  return ArchsText(targets);
}

// Each method takes the answer to one question.
struct CudaAnswers {
  Status Toolkit(const std::string& folder) {
    settings = {.cuda_path = AbsolutePath(folder)};
    return Compiler("nvcc");
  }

  Status Compiler(const std::string& name) {
    settings.cuda_compiler = name;
    GPUCC_ASSIGN(toolkit, FindCudaToolkit(settings));
    GPUCC_ASSIGN(const std::string version, UsableCudaVersion(toolkit));
    GPUCC_TRY(CheckVersionVariable("TF_CUDA_VERSION", "CUDA", version));
    compiler = name == "nvcc" ? name : toolkit.nvcc;
    if (!UsesClangForCuda(settings)) return OkStatus();
    GPUCC_ASSIGN(const ClangCompiler clang, FindCudaClang(settings, toolkit));
    GPUCC_ASSIGN(const CompilerIdentity identity, IdentifyCompiler({{clang.path}}));
    compiler = clang.path;
    return CheckClangFitsCuda(identity, version);
  }

  Status Archs(const std::string& list) {
    targets.clear();
    if (Split(list, ",; \t").empty()) return OkStatus();
    if (StringRef(list).contains_insensitive("gfx")) {
      return Error(Concat("'", list, "' is not a list of CUDA targets"),
                   {.hint = "write a list such as sm_80,sm_90"});
    }
    GPUCC_ASSIGN(targets, CheckedCudaTargets(list, toolkit, "gcc"));
    return OkStatus();
  }

  Status CudnnFolder(const std::string& folder) {
    cudnn_folder.clear();
    if (folder.empty() && GetEnv("TF_CUDNN_VERSION").empty()) return OkStatus();
    GPUCC_ASSIGN(const Cudnn cudnn, FindCudnn(toolkit, folder));
    cudnn_folder = cudnn.folder;
    return CheckVersionVariable("TF_CUDNN_VERSION", "cuDNN", cudnn.version);
  }

  void Record(Choices& choices) const {
    const bool clang = UsesClangForCuda(settings);
    if (!clang) choices.nvcc = toolkit;
    choices.settings.emplace_back("cuda-path", RootOf(toolkit));
    choices.settings.emplace_back("cuda-compiler", compiler);
    choices.variables.emplace_back("CUDA_TOOLKIT_PATH", RootOf(toolkit));
    choices.variables.emplace_back("TF_CUDA_CLANG", clang ? "1" : "0");
    if (clang) choices.variables.emplace_back("CLANG_CUDA_COMPILER_PATH", compiler);
    if (targets.empty()) {
      choices.Mask("TF_CUDA_COMPUTE_CAPABILITIES");
      choices.Mask("HERMETIC_CUDA_COMPUTE_CAPABILITIES");
    } else {
      choices.archs.push_back(ArchsText(targets));
      choices.variables.emplace_back("TF_CUDA_COMPUTE_CAPABILITIES", CapabilitiesText(targets));
      // It would win from an earlier line of .bazelrc too, or if it is exported later.
      choices.variables.emplace_back("HERMETIC_CUDA_COMPUTE_CAPABILITIES", "");
    }
    if (cudnn_folder.empty()) {
      choices.Mask("CUDNN_INSTALL_PATH");
    } else {
      choices.variables.emplace_back("CUDNN_INSTALL_PATH", cudnn_folder);
    }
    for (const char* name : {"TF_CUDA_VERSION", "TF_CUDNN_VERSION"}) {
      if (!GetEnv(name).empty()) choices.variables.emplace_back(name, GetEnv(name));
    }
  }

  Settings settings;
  CudaToolkit toolkit;
  std::string compiler;
  std::vector<Target> targets;
  std::string cudnn_folder;
};

StatusOr<std::string> DetectRoot(const Interview& interview) {
  GPUCC_ASSIGN(const CudaToolkit toolkit,
               FindCudaToolkit({.cuda_compiler = interview.Given("cuda-compiler").value}));
  return RootOf(toolkit);
}

}  // namespace

Status ChooseCuda(const Interview& interview, Choices& choices) {
  const StatusOr<std::string> root = DetectRoot(interview);
  const bool is_wanted =
      llvm::any_of(std::array{"cuda-path", "cuda-compiler", "cuda-archs", "cudnn-path"},
                   [&](const char* name) { return !interview.Given(name).value.empty(); });
  GPUCC_ASSIGN(const bool on,
               interview.AskYesOrNo("cuda", "Build CUDA code", is_wanted || root.ok()));
  choices.variables.emplace_back("TF_NEED_CUDA", on ? "1" : "0");
  if (!on) return choices.KeepArchs(interview.Given("setting-cuda-archs"));

  CudaAnswers answers;
  const auto to = [&](auto method) { return std::bind_front(method, &answers); };
  GPUCC_TRY(interview.Ask({"cuda-path", "CUDA toolkit's folder", root, to(&CudaAnswers::Toolkit)}));
  GPUCC_TRY(interview.Ask({"cuda-compiler", "CUDA compiler (nvcc, clang or a path)", "nvcc",
                           to(&CudaAnswers::Compiler)}));
  const std::string native = TargetsOfGpus(answers.toolkit);
  GPUCC_TRY(interview.Ask({"cuda-archs",
                           native.empty()
                               ? "CUDA targets (as in sm_80,sm_90; empty for the toolkit's default)"
                               : "CUDA targets",
                           native, to(&CudaAnswers::Archs)}));
  // Only Bazel has a use for cuDNN, but what was given is checked all the same.
  if (choices.for_bazel || !interview.Given("cudnn-path").value.empty() ||
      !GetEnv("TF_CUDNN_VERSION").empty()) {
    const std::string folder = FindCudnn(answers.toolkit, "").value_or(Cudnn{}).folder;
    GPUCC_TRY(interview.Ask({"cudnn-path",
                             folder.empty() ? "cuDNN's folder (empty for none)" : "cuDNN's folder",
                             folder, to(&CudaAnswers::CudnnFolder)}));
  }
  answers.Record(choices);
  return OkStatus();
}

}  // namespace gpucc
