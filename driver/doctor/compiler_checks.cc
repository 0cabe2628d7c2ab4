// The host compiler, HIP and SYCL.

#include "driver/doctor/checks.h"
#include "lib/options/amd_targets.h"
#include "lib/toolkit/sycl_toolkit.h"
#include "lib/toolkit/versions.h"

namespace gpucc {
namespace {

constexpr const char* kHostProbe = R"(#include <cstdio>
int main() { return std::puts("") < 0; }
)";

constexpr const char* kHipProbe = R"(#include <hip/hip_runtime.h>
__global__ void probe(int* p) { *p = 1; }
int main() { probe<<<1, 1>>>(nullptr); }
)";

constexpr const char* kSyclProbe = R"(#if __has_include(<sycl/sycl.hpp>)
#include <sycl/sycl.hpp>
#else
#include <CL/sycl.hpp>
namespace sycl = cl::sycl;
#endif
int main() {
  sycl::queue().submit([](sycl::handler& h) { h.single_task<class Probe>([] {}); });
}
)";

// Every ROCm from 5.0 on has it.
constexpr const char* kCommonAmdTarget = "gfx90a";

bool CheckCompiler(const Examination& exam, const Command& compiler, const char* setting) {
  const StatusOr<CompilerIdentity> identity = IdentifyCompiler(compiler);
  if (!exam.findings.Check("compiler", identity.status())) return false;
  exam.findings.Add(
      "compiler", {identity->family, identity->version, compiler.argv[0], exam.OriginOf(setting)});
  return true;
}

void CheckProbe(const Examination& exam, const StatusOr<std::string>& program) {
  if (exam.findings.Check("probe", program.status()))
    exam.findings.Add("probe", {"compiles and links"});
}

}  // namespace

void CheckHost(const Examination& exam) {
  const StatusOr<HostCompiler> host = FindHostCompiler(exam.settings, /*cxx=*/true);
  if (!exam.findings.Check("compiler", host.status())) return;
  if (!CheckCompiler(exam, host->CommandFor({}), "host-compiler")) return;
  CheckProbe(exam, exam.prober.Build("host.cc", kHostProbe, {},
                                     "install the C++ library's headers and a linker, or set "
                                     "host-compiler to another compiler"));
}

void CheckHip(const Examination& exam) {
  const Settings& settings = exam.settings;
  Findings& findings = exam.findings;
  const bool is_wanted = !settings.rocm_path.empty() || !settings.hip_compiler.empty() ||
                         StringRef(settings.archs).contains_insensitive("gfx");
  const StatusOr<RocmToolkit> rocm = FindRocmToolkit(settings);
  if (findings.Check("toolkit", rocm.status(), exam.IfMissing(is_wanted))) {
    findings.Add("toolkit", {"HIP", rocm->version, rocm->root, exam.OriginOf("rocm-path")});
  }
  Words gpus = NativeAmdTargets();
  for (const std::string& gpu : gpus) findings.Add("gpu", {gpu});
  if (!rocm.ok()) return;
  if (gpus.empty()) findings.Add("gpu", {"there is no AMD GPU"}, Verdict::kAbsent);
  if (!CheckCompiler(exam, rocm->clang.CommandFor({"-w"}), "hip-compiler")) return;
  if (!ParseArchsSetting(settings.archs).ok()) return;

  const StatusOr<Words> chosen = AmdTargets({}, settings.archs, [&] { return gpus; });
  const Words targets = chosen.value_or(Words{kCommonAmdTarget});
  if (!findings.Check("targets", CheckAmdTargets(targets, *rocm))) return;
  if (chosen.ok()) {
    findings.Add("targets", {llvm::join(targets, ",")});
  } else {
    findings.Add("targets", {"no default, so each compile must name one"}, Verdict::kAbsent);
  }
  CheckProbe(exam,
             exam.prober.Build(
                 "hip.hip", kHipProbe, {"--offload-arch=" + targets[0]},
                 "install HIP's runtime and device libraries, in the version of its compiler"));
}

void CheckSycl(const Examination& exam) {
  const Settings& settings = exam.settings;
  if (UsesTriSycl(settings)) {
    if (!exam.findings.Check("headers", CheckTriSycl(settings))) return;
    exam.findings.Add("headers",
                      {"triSYCL", "", settings.trisycl_path, exam.OriginOf("trisycl-path")});
  } else {
    const bool is_wanted = !settings.sycl_compiler.empty() ||
                           !GetEnv("SYCL_TOOLKIT_PATH").empty() ||
                           !GetEnv("COMPUTECPP_TOOLKIT_PATH").empty();
    const StatusOr<SyclToolkit> sycl = FindSyclToolkit(settings);
    if (!exam.findings.Check("compiler", sycl.status(), exam.IfMissing(is_wanted))) return;
    if (!CheckCompiler(exam, {{sycl->clang.path}}, "sycl-compiler")) return;
  }
  CheckProbe(exam, exam.prober.Build(
                       "sycl.cc", kSyclProbe, {"-fsycl", "-lstdc++", "-lm"},
                       UsesTriSycl(settings)
                           ? "install what triSYCL needs, such as Boost's headers"
                           : "set sycl-compiler to the icpx or clang++ of a complete DPC++"));
}

}  // namespace gpucc
