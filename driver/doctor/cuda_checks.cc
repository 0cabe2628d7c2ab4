// The CUDA toolkit, its compiler, cuDNN, and whether the driver and GPUs can run their output.

#include "driver/doctor/checks.h"
#include "driver/doctor/nvidia_driver.h"
#include "lib/options/amd_targets.h"
#include "lib/support/paths.h"
#include "lib/toolkit/cuda_clang.h"
#include "lib/toolkit/cudnn.h"
#include "lib/toolkit/host_fit.h"
#include "lib/toolkit/versions.h"

namespace gpucc {
namespace {

constexpr const char* kCudaProbe = R"(#include <stdio.h>
__device__ int result;
__global__ void probe(int value) { result = value; }
int main() {
  int value = 0;
  probe<<<1, 1>>>(42);
  cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) error = cudaMemcpyFromSymbol(&value, result, sizeof value);
  if (value != 42) puts(error == cudaSuccess ? "the result is wrong" : cudaGetErrorString(error));
  return value != 42;
}
)";

// cuDNN aborts if one of its own libraries is missing, so it is asked in another process.
constexpr const char* kCudnnProbe = R"(#include <stdio.h>
size_t cudnnGetCudartVersion(void);
int main(void) { return printf("%zu", cudnnGetCudartVersion() / 1000) < 0; }
)";

struct Cuda {
  CudaToolkit toolkit;
  std::string version;
};

bool IsWanted(const Settings& settings) {
  const auto options = ParseArchsSetting(settings.archs).value_or(std::vector<TargetOption>{});
  return !settings.cuda_path.empty() || settings.origins.contains("cuda-compiler") ||
         llvm::any_of(WithoutAmdTargets(options),
                      [](auto& option) { return option.value != "native"; });
}

std::optional<Cuda> CheckToolkit(const Examination& exam) {
  const StatusOr<CudaToolkit> toolkit = FindCudaToolkit(exam.settings);
  if (!exam.findings.Check("toolkit", toolkit.status(), exam.IfMissing(IsWanted(exam.settings))))
    return {};
  const StatusOr<std::string> version = UsableCudaVersion(*toolkit);
  if (!exam.findings.Check("toolkit", version.status())) return {};
  const bool nvcc_is_named =
      exam.settings.cuda_compiler != "nvcc" && !UsesClangForCuda(exam.settings);
  exam.findings.Add("toolkit", {"CUDA", *version, ParentPath(toolkit->bin_dir),
                                exam.OriginOf(nvcc_is_named ? "cuda-compiler" : "cuda-path")});
  return Cuda{*toolkit, *version};
}

Status CheckCompiler(const Examination& exam, const Cuda& cuda, const HostCompiler& host) {
  const std::string origin = exam.OriginOf("cuda-compiler");
  if (!UsesClangForCuda(exam.settings)) {
    exam.findings.Add("compiler", {"nvcc", cuda.version, cuda.toolkit.nvcc, origin});
    return CheckHostFitsNvcc(host, cuda.toolkit);
  }
  GPUCC_ASSIGN(const ClangCompiler clang, FindCudaClang(exam.settings, cuda.toolkit));
  GPUCC_ASSIGN(const CompilerIdentity identity, IdentifyCompiler({{clang.path}}));
  exam.findings.Add("compiler", {identity.family, identity.version, clang.path, origin});
  return CheckClangFitsCuda(identity, cuda.version);
}

// Gives the targets, or none if nothing can be compiled.
std::vector<Target> CheckCompilerAndTargets(const Examination& exam, const Cuda& cuda) {
  // Earlier sections have reported these two.
  const StatusOr<HostCompiler> host = FindHostCompiler(exam.settings, /*cxx=*/true);
  if (!host.ok() || !ParseArchsSetting(exam.settings.archs).ok()) return {};
  if (!exam.findings.Check("compiler", CheckCompiler(exam, cuda, *host))) return {};
  // nvcc is only asked for its default, and takes no launcher before the compiler.
  const std::string program = host->words.size() == 1 ? host->words[0] : "gcc";
  const auto targets = CheckedCudaTargets(exam.settings.archs, cuda.toolkit, program);
  if (!exam.findings.Check("targets", targets.status())) return {};
  exam.findings.Add("targets", {ArchsText(*targets)});
  return *targets;
}

Status CheckCudnnFits(const Examination& exam, const Cuda& cuda, const Cudnn& cudnn) {
  const int major = VersionPart(cuda.version, 0);
  const std::string remedy =
      Concat("install a complete cuDNN for CUDA ", major, ", and point CUDNN_INSTALL_PATH at it");
  // Its parts load each other, and only the old kind of run path applies to them all.
  const Words options = {cudnn.library, "-Xlinker", "-rpath=" + ParentPath(cudnn.library),
                         "-Wl,--disable-new-dtags"};
  GPUCC_ASSIGN(const std::string program,
               exam.prober.Build("cudnn.c", kCudnnProbe, options, remedy));
  GPUCC_ASSIGN(const std::string built_for, Prober::Run(program, remedy));
  if (built_for == Concat(major)) return OkStatus();
  return Error(Concat("this cuDNN is for CUDA ", built_for, ", and the toolkit is ", cuda.version),
               {.hint = remedy});
}

void CheckCudnn(const Examination& exam, const Cuda& cuda, bool can_probe) {
  const std::string folder = GetEnv("CUDNN_INSTALL_PATH");
  const bool is_wanted = !folder.empty();
  const StatusOr<Cudnn> cudnn = FindCudnn(cuda.toolkit, folder);
  if (!exam.findings.Check("cudnn", cudnn.status(),
                           is_wanted ? Verdict::kProblem : Verdict::kAbsent))
    return;
  exam.findings.Add(
      "cudnn", {"cuDNN", cudnn->version, cudnn->library, is_wanted ? "CUDNN_INSTALL_PATH" : ""});
  if (!can_probe) return;
  exam.findings.Check("cudnn", CheckCudnnFits(exam, cuda, *cudnn),
                      is_wanted ? Verdict::kProblem : Verdict::kWarning);
}

// Gives whether a program for `targets` should run on the first GPU.
bool CheckGpus(Findings& findings, const Cuda& cuda, ArrayRef<Target> targets) {
  const NvidiaDriver driver = ExamineNvidiaDriver(findings, Verdict::kProblem);
  if (driver.gpus.empty()) return false;
  const auto release = [](StringRef version) {
    return std::pair(VersionPart(version, 0), VersionPart(version, 1));
  };
  if (release(driver.cuda_version).first < release(cuda.version).first) {
    return findings.Check(
        "driver", Error(Concat("the driver is too old for programs built with CUDA ", cuda.version),
                        {.hint = Concat("update the driver, or point cuda-path at CUDA ",
                                        driver.cuda_version)}));
  }
  if (targets.empty()) return false;
  const bool can_compile_ptx = release(driver.cuda_version) >= release(cuda.version);
  const auto is_served = [&](const NvidiaGpu& gpu) {
    return llvm::any_of(targets,
                        [&](const Target& target) { return RunsOn(target, gpu, can_compile_ptx); });
  };
  // Only a warning: the programs may be meant for another machine.
  for (const NvidiaGpu& gpu : driver.gpus) {
    if (is_served(gpu)) continue;
    findings.Check(
        "targets",
        Error(Concat("none of the targets runs on the ", gpu.name),
              {can_compile_ptx ? "" : "the driver is older than the toolkit, so it cannot use PTX",
               Concat("add sm_", gpu.arch, " to archs, with a toolkit that has it")}),
        Verdict::kWarning);
  }
  return is_served(driver.gpus[0]);
}

Status CheckProbe(const Examination& exam, bool can_run) {
  GPUCC_ASSIGN(
      const std::string program,
      exam.prober.Build("cuda.cu", kCudaProbe, {},
                        "install the toolkit's compiler, headers and static runtime in one "
                        "version, or set host-compiler or cuda-compiler to another compiler"));
  if (can_run) {
    GPUCC_TRY(
        Prober::Run(program, "see whether nvidia-smi shows the GPU as healthy and free").status());
  }
  exam.findings.Add("probe", {can_run ? "compiles, links and runs" : "compiles and links"});
  return OkStatus();
}

}  // namespace

void CheckCuda(const Examination& exam) {
  const std::optional<Cuda> cuda = CheckToolkit(exam);
  if (!cuda) {
    ExamineNvidiaDriver(exam.findings, Verdict::kWarning);
    return;
  }
  const std::vector<Target> targets = CheckCompilerAndTargets(exam, *cuda);
  CheckCudnn(exam, *cuda, /*can_probe=*/!targets.empty());
  const bool can_run = CheckGpus(exam.findings, *cuda, targets);
  if (!targets.empty()) exam.findings.Check("probe", CheckProbe(exam, can_run));
}

}  // namespace gpucc
