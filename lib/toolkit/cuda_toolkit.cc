#include "lib/toolkit/cuda_toolkit.h"

#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/process.h"
#include "lib/support/resources.h"
#include "lib/support/shell_words.h"
#include "lib/toolkit/cuda_clang.h"
#include "lib/toolkit/search.h"

namespace gpucc {
namespace {

constexpr size_t kMaxScriptBytes = 4096;

bool IsRealNvcc(const std::string& path) {
  return IsExecutable(path) && Exists(JoinPath(ParentPath(path), "nvcc.profile"));
}

// The folder of the real nvcc behind `nvcc`, or empty.
std::string RealBinDir(const std::string& nvcc) {
  const std::string real = RealPath(nvcc);
  if (IsRealNvcc(real)) return ParentPath(real);

  const std::string script = ReadTextFile(real, kMaxScriptBytes).value_or("");
  Words lines = Split(script, "\n");
  std::erase_if(lines, [](StringRef line) { return line.trim().empty() || line.starts_with("#"); });
  if (const Words words = lines.size() == 1 ? SplitResponseText(lines[0]) : Words{};
      words.size() > 2 && words[0] == "exec" && IsRealNvcc(words[1])) {
    return RealPath(ParentPath(words[1]));
  }

  if (!GetEnv(kProbingVariable).empty()) return "";
  const StatusOr<ProcessResult> result =
      RunProcess({{nvcc, "--dryrun", "-E", "-x", "cu", "/dev/null"},
                  {{kProbingVariable, "1"}, {"NVCC_CCBIN", {}}}});
  if (!result.ok()) return "";
  const StringRef here = StringRef(result->err).split("#$ _HERE_=").second.split('\n').first;
  return here.empty() ? "" : RealPath(here);
}

std::optional<CudaToolkit> ToolkitOf(const std::string& nvcc) {
  if (!IsExecutable(nvcc) || IsSameFile(nvcc, OwnExecutable())) return std::nullopt;
  CudaToolkit toolkit{.bin_dir = RealBinDir(nvcc)};
  if (toolkit.bin_dir.empty()) return std::nullopt;
  // nvcc looks for its profile beside the name it was called by, so a link must be resolved.
  toolkit.nvcc = IsRealNvcc(RealPath(nvcc)) ? RealPath(nvcc) : AbsolutePath(nvcc);

  const std::string root = ParentPath(toolkit.bin_dir);
  const std::string machine = MachineName();
  for (const std::string& top :
       {Concat(root, "/targets/", machine, "-linux"), root + "/targets/sbsa-linux", root}) {
    if (!Exists(top + "/include/cuda_runtime.h")) continue;
    if (top == "/usr") break;
    for (const char* name : {"/include", "/include/cccl"}) {
      if (IsDirectory(top + name)) toolkit.include_dirs.push_back(RealPath(top + name));
    }
    toolkit.library_dirs = {RealPath(top + (IsDirectory(top + "/lib64") ? "/lib64" : "/lib"))};
    toolkit.is_shadowed = llvm::any_of(Words{"/usr/local", "/usr"}, [&](const std::string& prefix) {
      const std::string header = prefix + "/include/cuda_runtime.h";
      return Exists(header) && !IsSameFile(header, top + "/include/cuda_runtime.h");
    });
    return toolkit;
  }
  // Debian spreads the toolkit over the system's folders.
  const std::string prefix = root == "/usr" ? root : ParentPath(ParentPath(root));
  if (prefix != "/usr" && Exists(prefix + "/include/cuda_runtime.h")) {
    toolkit.include_dirs = {prefix + "/include"};
  }
  toolkit.library_dirs = {Concat(prefix, "/lib/", machine, "-linux-gnu")};
  return toolkit;
}

// `folder` may be a toolkit's root, its bin folder, or a conda prefix or Python environment.
std::optional<CudaToolkit> ToolkitIn(const std::string& folder) {
  if (folder.empty()) return std::nullopt;
  for (const char* name : {"bin/nvcc", "nvcc"}) {
    if (auto toolkit = ToolkitOf(JoinPath(folder, name))) return toolkit;
  }
  for (const char* pattern : {"lib/python3*/site-packages/nvidia/cu*", "nvidia/cu*", "cu[0-9]*"}) {
    for (const std::string& nvcc : Glob(Concat(folder, "/", pattern, "/bin/nvcc"))) {
      if (auto toolkit = ToolkitOf(nvcc)) return toolkit;
    }
  }
  return std::nullopt;
}

std::optional<CudaToolkit> ToolkitOnPath(StringRef name) {
  for (const std::string& nvcc : FindPrograms(name)) {
    if (auto toolkit = ToolkitOf(nvcc)) return toolkit;
  }
  return std::nullopt;
}

std::optional<CudaToolkit> ToolkitInUsualPlaces() {
  for (const std::string& folder :
       Words{GetEnv("VIRTUAL_ENV"), GetEnv("CONDA_PREFIX"), "/usr/local/cuda", "/opt/cuda"}) {
    if (auto toolkit = ToolkitIn(folder)) return toolkit;
  }
  for (const std::string& folder : Glob("/usr/local/cuda-*")) {
    if (auto toolkit = ToolkitIn(folder)) return toolkit;
  }
  return ToolkitIn("/usr/lib/nvidia-cuda-toolkit");
}

}  // namespace

std::string CudaToolkit::StaticLibrary(StringRef name) const {
  for (const std::string& folder : library_dirs) {
    if (std::string path = Concat(folder, "/lib", name, ".a"); Exists(path)) return path;
  }
  return "";
}

std::string CudaToolkit::SharedLibrary(StringRef name) const {
  for (const std::string& folder : library_dirs) {
    std::string path = Concat(folder, "/lib", name, ".so");
    if (Exists(path)) return path;
    // pip's wheels have only the versioned name.
    for (const std::string& entry : ListDirectory(folder)) {
      if (entry.starts_with(FileName(path) + ".")) return JoinPath(folder, entry);
    }
    if (std::string stub = Concat(folder, "/stubs/lib", name, ".so"); Exists(stub)) return stub;
  }
  return "";
}

StatusOr<CudaToolkit> FindCudaToolkit(const Settings& settings) {
  if (settings.cuda_compiler != "nvcc" && !settings.cuda_compiler.empty() &&
      !UsesClangForCuda(settings)) {
    if (auto toolkit = ToolkitOnPath(settings.cuda_compiler)) return *toolkit;
    return Error(
        Concat("'", settings.cuda_compiler, "' is not a working nvcc"),
        {SettingOrigin(settings, "cuda-compiler"), "give the path of a CUDA toolkit's bin/nvcc"});
  }
  if (!settings.cuda_path.empty()) {
    if (auto toolkit = ToolkitIn(settings.cuda_path)) return *toolkit;
    return Error(Concat("no CUDA toolkit in '", settings.cuda_path, "'"),
                 {SettingOrigin(settings, "cuda-path"),
                  "point --cuda-path at the folder that holds bin/nvcc"});
  }
  if (auto toolkit = ToolkitOnPath("nvcc")) return *toolkit;
  if (auto toolkit = ToolkitInUsualPlaces()) return *toolkit;
  return Error("cannot find a CUDA toolkit",
               {"nvcc is not on PATH, nor in /usr/local/cuda or /opt/cuda",
                "install CUDA 12 or later, or point --cuda-path or CUDA_PATH at it"});
}

}  // namespace gpucc
