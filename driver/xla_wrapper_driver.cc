#include "driver/xla_wrapper_driver.h"

#include "driver/gcc_driver.h"
#include "driver/host_line.h"
#include "lib/job/host.h"
#include "lib/options/parser.h"
#include "lib/options/response_files.h"
#include "lib/support/environment.h"
#include "lib/support/paths.h"
#include "lib/toolkit/cuda_queries.h"

namespace gpucc {
namespace {

// The toolchain names its compilers in variables.
Words CompilerOptions() {
  Words options;
  for (const auto& [variable, setting] :
       {std::pair{"GCC_PATH", "host-compiler"}, std::pair{"NVCC_PATH", "cuda-compiler"}}) {
    if (const std::string path = GetEnv(variable); !path.empty())
      options.push_back(Concat("--gpucc-", setting, "=", path));
  }
  return options;
}

// What the script adds to a CUDA compile, which XLA's sources rely on.
StatusOr<Words> ImpliedOptions(const Settings& settings) {
  Words options = {"-D_FORCE_INLINES", "-I.", "--allow-unsupported-compiler", "--extended-lambda",
                   "--expt-relaxed-constexpr"};
  GPUCC_ASSIGN(const CudaToolkit toolkit, FindCudaToolkit(settings));
  GPUCC_ASSIGN(const std::string version, CudaVersion(toolkit));
  // From CUDA 13 on, a kernel template's instances are by default private to their source.
  if (StringRef(version).compare_numeric("13") >= 0) {
    Append(options,
           {"--static-global-template-stub=false", "--device-entity-has-hidden-visibility=false"});
  }
  return options;
}

}  // namespace

Status RunAsXlaWrapper(ArrayRef<std::string> words) {
  GPUCC_ASSIGN(Words given, ExpandResponseFiles(words));
  // It is meant for clang as CUDA compiler, and is on every line.
  std::erase(given, "-nocudainc");
  Words line = CompilerOptions();
  Append(line, given);
  GPUCC_ASSIGN(const Invocation invocation, ParseArguments(line));
  GPUCC_ASSIGN(const Settings settings, LoadSettings(invocation.setting_flags));
  const bool cxx_driver = ContainsAny(FileName(GetEnv("GCC_PATH")), {"++"});
  if (!invocation.Has(Argument::kGpuSource)) {
    // The build names the toolkit's headers and runtime itself, and does its own device links.
    GPUCC_ASSIGN(const HostCompiler host, FindHostCompiler(settings, cxx_driver));
    return RunHostLine(settings, host,
                       HostArguments(invocation.arguments, {host, Error("no toolkit is wanted")}));
  }
  GPUCC_ASSIGN(Words whole, ImpliedOptions(settings));
  Append(whole, line);
  whole.emplace_back("-fPIC");
  return RunAsGcc(whole, cxx_driver);
}

}  // namespace gpucc
