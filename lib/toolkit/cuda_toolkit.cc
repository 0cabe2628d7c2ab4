#include "lib/toolkit/cuda_toolkit.h"

#include <filesystem>

#include "lib/options/languages.h"
#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/process.h"
#include "lib/support/resources.h"
#include "lib/support/shell_words.h"
#include "lib/toolkit/cuda_clang.h"
#include "lib/toolkit/own_names.h"
#include "lib/toolkit/search.h"

namespace gpucc {
namespace {

constexpr size_t kMaxScriptBytes = 4096;

constexpr int kMaxLinks = 40;  // The kernel's limit.

bool IsScript(const std::string& path) {
  auto start = llvm::MemoryBuffer::getFileSlice(path, 4, 0);
  return start && (*start)->getBuffer() != "\177ELF";
}

// nvcc finds its toolkit through the nvcc.profile beside the name it was called by. Gives the first
// name that has one along the chain of links from `path`, or empty. In a toolkit made of links to
// separate packages, the last name would be the wrong one.
std::string NameBesideProfile(std::string path) {
  for (int links = 0; links < kMaxLinks && IsExecutable(path); ++links) {
    const std::string folder = RealPath(ParentPath(path));
    if (Exists(JoinPath(folder, "nvcc.profile"))) return JoinPath(folder, FileName(path));
    std::error_code error;
    const std::string target = std::filesystem::read_symlink(path, error);
    if (error) break;
    path = JoinPath(folder, target);
  }
  return "";
}

// The real nvcc that a one-line script such as Debian's runs with unchanged arguments, or empty.
std::string ExecutedBy(const std::string& script) {
  Words lines = Split(ReadTextFile(script, kMaxScriptBytes).value_or(""), "\n");
  std::erase_if(lines, [](StringRef line) { return line.trim().empty() || line.starts_with("#"); });
  const Words words = lines.size() == 1 ? SplitResponseText(lines[0]) : Words{};
  const bool only_execs = words.size() == 3 && words[0] == "exec" && words[2] == "$@";
  return only_execs && !IsScript(words[1]) ? NameBesideProfile(words[1]) : "";
}

// Fills in `nvcc`, `bin_dir` and `script_command`.
std::optional<CudaToolkit> FindRealNvcc(const std::string& nvcc) {
  if (!IsScript(nvcc)) {
    if (const std::string real = NameBesideProfile(nvcc); !real.empty())
      return CudaToolkit{real, ParentPath(real)};
  } else if (const std::string real = ExecutedBy(nvcc); !real.empty()) {
    return CudaToolkit{nvcc, ParentPath(real)};
  }
  if (!GetEnv(kProbingVariable).empty()) return std::nullopt;
  Command probe{{nvcc, "--dryrun", "-E", "-x", "cu", "/dev/null"},
                {{kProbingVariable, "1"}, {"NVCC_CCBIN", {}}}};
  UnsetDepfileVariables(probe.environment);
  const StatusOr<ProcessResult> result = RunProcess(probe);
  if (!result.ok()) return std::nullopt;
  const StringRef listing = result->err;
  const StringRef here = listing.split("#$ _HERE_=").second.split('\n').first;
  if (here.empty()) return std::nullopt;
  return CudaToolkit{.nvcc = nvcc,
                     .bin_dir = RealPath(here),
                     .script_command = SplitResponseText(listing.rsplit("#$ ").second)};
}

std::optional<CudaToolkit> ToolkitOf(const std::string& nvcc) {
  if (!IsExecutable(nvcc) || IsOwnProgram(nvcc)) return std::nullopt;
  const std::optional<CudaToolkit> found = FindRealNvcc(AbsolutePath(nvcc));
  if (!found) return std::nullopt;
  CudaToolkit toolkit = *found;

  const std::string root = ParentPath(toolkit.bin_dir);
  const std::string machine = MachineName();
  for (const std::string& top :
       {Concat(root, "/targets/", machine, "-linux"), root + "/targets/sbsa-linux", root}) {
    if (!Exists(top + "/include/cuda_runtime.h")) continue;
    if (top == "/usr") break;
    for (const char* name : {"/include", "/include/cccl"}) {
      if (IsDirectory(top + name)) toolkit.include_dirs.push_back(RealPath(top + name));
    }
    toolkit.library_dir = RealPath(top + (IsDirectory(top + "/lib64") ? "/lib64" : "/lib"));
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
  toolkit.library_dir = Concat(prefix, "/lib/", machine, "-linux-gnu");
  return toolkit;
}

std::optional<CudaToolkit> FirstToolkit(std::optional<CudaToolkit> (*find)(const std::string&),
                                        const Words& candidates) {
  for (const std::string& candidate : candidates) {
    if (auto toolkit = find(candidate)) return toolkit;
  }
  return std::nullopt;
}

// `folder` may be a toolkit's root, its bin folder, or a conda prefix or Python environment.
std::optional<CudaToolkit> ToolkitIn(const std::string& folder) {
  if (folder.empty()) return std::nullopt;
  auto toolkit = FirstToolkit(ToolkitOf, {JoinPath(folder, "bin/nvcc"), JoinPath(folder, "nvcc")});
  // Debian's Python has dist-packages where others have site-packages.
  for (const char* pattern : {"lib*/python3*/*-packages/nvidia/cu*", "nvidia/cu*", "cu[0-9]*"}) {
    if (!toolkit)
      toolkit = FirstToolkit(ToolkitOf, Glob(Concat(folder, "/", pattern, "/bin/nvcc")));
  }
  return toolkit;
}

// Keeps a relative `root` in the paths of the toolkit's programs and headers, and so in depfiles
// and debug information. Libraries keep their absolute paths, which an rpath needs.
CudaToolkit SpelledFrom(StringRef root, CudaToolkit toolkit) {
  if (root.empty() || root.starts_with("/") || !IsSameFile(JoinPath(root, "bin"), toolkit.bin_dir))
    return toolkit;
  const auto respell = [&](std::string& path) {
    if (const auto rest = PathBelow(path, RealPath(root))) path = Concat(root.rtrim('/'), *rest);
  };
  respell(toolkit.nvcc);
  respell(toolkit.bin_dir);
  llvm::for_each(toolkit.include_dirs, respell);
  return toolkit;
}

std::optional<CudaToolkit> ToolkitInUsualPlaces() {
  // pip and conda put a toolkit in the environment that gpucc is in, which need not be active.
  const std::string own_prefix = ParentPath(ParentPath(OwnExecutable()));
  const Words folders = {GetEnv("VIRTUAL_ENV"), GetEnv("CONDA_PREFIX"), own_prefix,
                         "/usr/local/cuda", "/opt/cuda"};
  if (auto toolkit = FirstToolkit(ToolkitIn, folders)) return toolkit;
  if (auto toolkit = FirstToolkit(ToolkitIn, Glob("/usr/local/cuda-*"))) return toolkit;
  return ToolkitIn("/usr/lib/nvidia-cuda-toolkit");
}

}  // namespace

std::string CudaToolkit::StaticLibrary(StringRef name) const {
  return FirstThat(Exists, {Concat(library_dir, "/lib", name, ".a")});
}

std::string CudaToolkit::SharedLibrary(StringRef name) const {
  std::string path = Concat(library_dir, "/lib", name, ".so");
  if (Exists(path)) return path;
  // pip's wheels have only the versioned name.
  const Words versions = PathsIn(library_dir, FileName(path) + ".");
  if (!versions.empty()) return versions.front();
  return FirstThat(Exists, {Concat(library_dir, "/stubs/lib", name, ".so")});
}

bool IsNvccProgram(const std::string& word) {
  return !word.starts_with('-') && ContainsAny(FileName(word), {"nvcc"}) && !HasInputSuffix(word) &&
         !FindPrograms(word).empty();
}

std::optional<HostCompiler> ExpectedHostCompiler(const CudaToolkit& toolkit, StringRef ccbin) {
  std::string name = IsDirectory(ccbin.str()) ? JoinPath(ccbin, "gcc") : ccbin.str();
  if (name.empty()) name = toolkit.script_command.empty() ? "gcc" : toolkit.script_command[0];
  // nvcc.profile puts nvcc's own folder first on PATH.
  const std::string path = Concat(toolkit.bin_dir, ":", SearchPath());
  Words found = FindPrograms(name, path);
  if (found.empty()) return std::nullopt;
  // A link to gpucc under gcc's name would only pass each step on to the next gcc.
  if (IsCompilerName(FileName(name)) && IsOwnProgram(found.front())) {
    const StatusOr<HostCompiler> next = FindCompilerNamed(FileName(name));
    if (next.ok()) found = next->words;
  }
  return HostCompiler{{found.front()}, {{"PATH", path}}};
}

StatusOr<CudaToolkit> FindCudaToolkit(const Settings& settings) {
  if (settings.cuda_compiler != "nvcc" && !settings.cuda_compiler.empty() &&
      !UsesClangForCuda(settings)) {
    if (auto toolkit = FirstToolkit(ToolkitOf, FindPrograms(settings.cuda_compiler)))
      return SpelledFrom(ParentPath(ParentPath(settings.cuda_compiler)), *toolkit);
    return Error(
        Concat("'", settings.cuda_compiler, "' is not a working nvcc"),
        {SettingOrigin(settings, "cuda-compiler"), "give the path of a CUDA toolkit's bin/nvcc"});
  }
  if (!settings.cuda_path.empty()) {
    if (auto toolkit = ToolkitIn(settings.cuda_path))
      return SpelledFrom(settings.cuda_path, *toolkit);
    if (IsRunByBazel() && !settings.cuda_path.starts_with('/')) {
      return Error(
          Concat("the CUDA toolkit in '", settings.cuda_path, "' is no input of this action"),
          {"a downloaded toolkit goes only to the CUDA rules",
           "use cuda_library, or pass --@gpucc//bazel:cuda_in_cc_rules"});
    }
    return Error(Concat("no CUDA toolkit in '", settings.cuda_path, "'"),
                 {SettingOrigin(settings, "cuda-path"),
                  "point --cuda-path at the folder that holds bin/nvcc"});
  }
  if (auto toolkit = FirstToolkit(ToolkitOf, FindPrograms("nvcc"))) return *toolkit;
  if (auto toolkit = ToolkitInUsualPlaces()) return *toolkit;
  return Error("cannot find a CUDA toolkit",
               {"nvcc is not on PATH, nor in /usr/local/cuda or /opt/cuda",
                "install CUDA 12 or later, or point --cuda-path or CUDA_PATH at it"});
}

}  // namespace gpucc
