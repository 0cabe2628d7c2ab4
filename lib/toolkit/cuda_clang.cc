#include "lib/toolkit/cuda_clang.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/resources.h"
#include "lib/toolkit/own_names.h"
#include "lib/toolkit/search.h"

namespace gpucc {
namespace {

std::string NewestClang() {
  constexpr int kFirstVersion = 14;
  constexpr int kLastVersion = 40;
  std::string newest;
  int newest_version = -1;
  Words names = {"clang++"};
  for (int version = kFirstVersion; version <= kLastVersion; ++version) {
    names.push_back(Concat("clang++-", version));
  }
  for (const std::string& name : names) {
    for (const std::string& path : FindPrograms(name)) {
      if (IsOwnProgram(path)) continue;
      if (const int version = ClangMajorVersion(path); version > newest_version) {
        newest = path;
        newest_version = version;
      }
    }
  }
  return newest;
}

}  // namespace

// clang wants bin, include and nvvm in one folder. conda has them below targets/, and Debian keeps
// a folder of that shape just for clang.
std::string RootForClang(const CudaToolkit& toolkit) {
  std::string root = ParentPath(toolkit.bin_dir);
  for (const std::string& folder :
       Words{root, Concat(root, "/targets/", MachineName(), "-linux"), root + "/targets/sbsa-linux",
             ParentPath(root) + "/cuda"}) {
    if (IsDirectory(folder + "/nvvm/libdevice") &&
        (Exists(folder + "/include/cuda.h") || toolkit.include_dirs.empty())) {
      return folder;
    }
  }
  return root;
}

bool UsesClangForCuda(const Settings& settings) {
  return StringRef(FileName(settings.cuda_compiler)).contains("clang");
}

StatusOr<ClangCompiler> FindCudaClang(const Settings& settings, const CudaToolkit& toolkit) {
  const std::string path = settings.cuda_compiler == "clang"
                               ? NewestClang()
                               : FirstThat(IsExecutable, FindPrograms(settings.cuda_compiler));
  if (path.empty()) {
    return Error(Concat("cannot find '", settings.cuda_compiler, "' to compile CUDA with"),
                 {SettingOrigin(settings, "cuda-compiler"),
                  "install clang, or set cuda-compiler to the path of one"});
  }
  // Without -B it may take ptxas from PATH, which can be another toolkit's.
  const std::string tools =
      IsExecutable(toolkit.bin_dir + "/ptxas") ? toolkit.bin_dir : ParentPath(toolkit.nvcc);
  return ClangCompiler{
      AbsolutePath(path),
      {"--cuda-path=" + RootForClang(toolkit), "-B" + tools, "-Wno-unknown-cuda-version"}};
}

}  // namespace gpucc
