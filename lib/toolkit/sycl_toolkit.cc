#include "lib/toolkit/sycl_toolkit.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/toolkit/search.h"

namespace gpucc {
namespace {

constexpr const char* kRemedy =
    "install DPC++ and name its icpx with --gpucc-sycl-compiler=PATH, or point TRISYCL_INCLUDE_DIR "
    "at triSYCL's headers";

StatusOr<std::string> FindCompiler(const Settings& settings) {
  if (!settings.sycl_compiler.empty()) {
    const Words found = FindPrograms(settings.sycl_compiler);
    if (!found.empty()) return found.front();
    return Error(
        Concat("cannot find the SYCL compiler '", settings.sycl_compiler, "'"),
        {SettingOrigin(settings, "sycl-compiler"), "give the path of DPC++'s icpx or clang++"});
  }
  if (const std::string folder = GetEnv("SYCL_TOOLKIT_PATH"); !folder.empty()) {
    std::string path = FirstThat(IsExecutable, {folder + "/bin/icpx", folder + "/bin/clang++",
                                                folder + "/compiler/latest/bin/icpx"});
    if (!path.empty()) return path;
    return Error(
        Concat("no DPC++ compiler in '", folder, "'"),
        {"that folder comes from SYCL_TOOLKIT_PATH", "point it at the folder that holds bin/icpx"});
  }
  if (!GetEnv("COMPUTECPP_TOOLKIT_PATH").empty()) {
    return Error("COMPUTECPP_TOOLKIT_PATH asks for ComputeCpp, which is discontinued",
                 {.hint = Concat("unset it, and ", kRemedy)});
  }
  Words candidates = FindPrograms("icpx");
  candidates.emplace_back("/opt/intel/oneapi/compiler/latest/bin/icpx");
  if (std::string path = FirstThat(IsExecutable, candidates); !path.empty()) return path;
  return Error("cannot find a SYCL compiler",
               {"icpx is not on PATH, nor in /opt/intel/oneapi", kRemedy});
}

}  // namespace

bool UsesTriSycl(const Settings& settings) {
  return !settings.trisycl_path.empty() && settings.sycl_compiler.empty();
}

Status CheckTriSycl(const Settings& settings) {
  const std::string& folder = settings.trisycl_path;
  if (Exists(folder + "/CL/sycl.hpp") || Exists(folder + "/sycl/sycl.hpp")) return OkStatus();
  return Error(Concat("no SYCL headers in '", folder, "'"),
               {SettingOrigin(settings, "trisycl-path"), "name the folder that holds CL/sycl.hpp"});
}

void UseHeaderOnlySycl(Invocation& invocation, const std::string& folder) {
  for (Argument& argument : invocation.arguments) {
    if (argument.kind == Argument::kGpuSource && argument.gpu_language == GpuLanguage::kSycl) {
      argument.kind = Argument::kHostSource;
    }
  }
  // triSYCL needs C++23 and threads. They come first, so that the user's own -std wins.
  invocation.arguments.insert(invocation.arguments.begin(), {{Argument::kGeneral, {"-std=c++2b"}},
                                                             {Argument::kGeneral, {"-pthread"}}});
  invocation.arguments.push_back({Argument::kIncludePath, {"-isystem", folder}});
}

StatusOr<SyclToolkit> FindSyclToolkit(const Settings& settings) {
  GPUCC_ASSIGN(const std::string compiler, FindCompiler(settings));
  SyclToolkit toolkit{{AbsolutePath(compiler), {"-fsycl"}}};
  const std::string prefix = ParentPath(ParentPath(RealPath(compiler)));
  toolkit.library_dir = ParentPath(
      FirstThat(Exists, {prefix + "/lib/libsycl.so", ParentPath(prefix) + "/lib/libsycl.so"}));
  return toolkit;
}

}  // namespace gpucc
