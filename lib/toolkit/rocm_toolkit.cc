#include "lib/toolkit/rocm_toolkit.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/resources.h"
#include "lib/toolkit/search.h"
#include "llvm/Support/Format.h"

namespace gpucc {
namespace {

bool IsHipccOption(StringRef word) { return word.starts_with("--hipcc-"); }

bool IsRocmRoot(const std::string& folder) { return Exists(folder + "/include/hip/hip_runtime.h"); }

// The contents of hipcc, which are searched for its defaults. Up to ROCm 6, hipcc is only a stub
// that starts hipcc.pl or hipcc.bin, so those are read too.
std::string HipccText(const std::string& hipcc) {
  std::string text;
  for (const char* suffix : {"", ".pl", ".bin"}) {
    text += ReadFile(RealPath(hipcc) + suffix).value_or("");
  }
  return text;
}

StringRef ValueAfter(StringRef text, StringRef key) {
  return text.split(key).second.take_while(llvm::isDigit);
}

std::string VersionIn(const std::string& root) {
  const std::string text =
      ReadFile(FirstThat(IsRegularFile, {root + "/share/hip/version", root + "/bin/.hipVersion"}))
          .value_or("");
  if (ValueAfter(text, "HIP_VERSION_MAJOR=").empty()) return "";
  return Concat(ValueAfter(text, "HIP_VERSION_MAJOR="), ".", ValueAfter(text, "HIP_VERSION_MINOR="),
                ".", ValueAfter(text, "\nHIP_VERSION_PATCH="));
}

std::string ClangIn(const std::string& root, const std::string& hipcc) {
  Words candidates = {root + "/llvm/bin/clang++", root + "/lib/llvm/bin/clang++"};
  if (const std::string own = FirstThat(IsExecutable, candidates); !own.empty()) return own;
  // Debian's hipcc names the one clang that its device libraries were built with.
  const std::string text = hipcc.empty() ? "" : HipccText(hipcc);
  return FirstThat(IsExecutable, {Concat(root, "/bin/clang++-", ValueAfter(text, "clang++-")),
                                  root + "/bin/clang++"});
}

// `compiler` is the one that the settings name, or empty.
StatusOr<std::string> FindRoot(const Settings& settings, const std::string& compiler) {
  if (!settings.rocm_path.empty()) {
    if (IsRocmRoot(settings.rocm_path)) return AbsolutePath(settings.rocm_path);
    return Error(Concat("no ROCm in '", settings.rocm_path, "'"),
                 {SettingOrigin(settings, "rocm-path"),
                  "point --rocm-path at the folder that holds include/hip"});
  }
  Words folders;
  for (const std::string& program : {compiler, FirstThat(IsExecutable, FindPrograms("hipcc"))}) {
    if (program.empty()) continue;
    for (std::string folder = ParentPath(RealPath(program)); folder.size() > 1;) {
      folders.push_back(folder = ParentPath(folder));
    }
  }
  std::erase(folders, "/");
  folders.emplace_back("/opt/rocm");
  Append(folders, Glob("/opt/rocm-*"));
  folders.emplace_back("/usr");
  if (std::string root = FirstThat(IsRocmRoot, folders); !root.empty()) return root;
  return Error("cannot find ROCm", {"hipcc is not on PATH, and there is no /opt/rocm",
                                    "install HIP, or point --rocm-path or ROCM_PATH at it"});
}

}  // namespace

StatusOr<RocmToolkit> FindRocmToolkit(const Settings& settings) {
  std::string named;
  if (!settings.hip_compiler.empty()) {
    named = FirstThat(IsExecutable, FindPrograms(settings.hip_compiler));
    if (named.empty()) {
      return Error(
          Concat("cannot find the HIP compiler '", settings.hip_compiler, "'"),
          {SettingOrigin(settings, "hip-compiler"), "give the path of hipcc or of ROCm's clang++"});
    }
  }
  RocmToolkit toolkit;
  GPUCC_ASSIGN(toolkit.root, FindRoot(settings, named));
  const std::string& root = toolkit.root;
  if (named.empty() || FileName(named).starts_with("hipcc")) {
    toolkit.hipcc = FirstThat(IsExecutable, {named, root + "/bin/hipcc"});
    named = ClangIn(root, toolkit.hipcc);
  }
  if (named.empty()) {
    return Error(Concat("the ROCm in '", root, "' has no compiler"),
                 {.hint = "install hipcc, or name a clang with --gpucc-hip-compiler=PATH"});
  }
  toolkit.version = VersionIn(root);
  const std::string debian = Concat(root, "/lib/", MachineName(), "-linux-gnu");
  toolkit.runtime = FirstThat(Exists, {root + "/lib/libamdhip64.so", root + "/lib64/libamdhip64.so",
                                       debian + "/libamdhip64.so"});

  // -B makes clang use the lld beside it: one from another LLVM version may not read its bitcode.
  toolkit.clang = {AbsolutePath(named),
                   {"--rocm-path=" + root, "-B" + ParentPath(RealPath(named))}};
  if (!toolkit.version.empty()) toolkit.clang.options.push_back("--hip-version=" + toolkit.version);
  if (IsDirectory(debian + "/amdgcn/bitcode") && GetEnv("HIP_DEVICE_LIB_PATH").empty()) {
    toolkit.clang.options.push_back(Concat("--hip-device-lib-path=", debian, "/amdgcn/bitcode"));
  }
  return toolkit;
}

Words HipccDefaults(const RocmToolkit& toolkit, ArrayRef<std::string> options) {
  if (toolkit.hipcc.empty()) return {};
  StringRef level;
  bool calls = false;
  for (const StringRef option : options) {
    if (option.starts_with("-O")) level = option;
    if (IsHipccOption(option)) calls = option == "--hipcc-func-supp";
  }
  Words defaults;
  if (level.empty()) defaults = {"-O3"};
  if (level != "-O0" && !calls &&
      StringRef(HipccText(toolkit.hipcc)).contains("-amdgpu-early-inline-all=true")) {
    Append(defaults,
           {"-mllvm", "-amdgpu-early-inline-all=true", "-mllvm", "-amdgpu-function-calls=false"});
  }
  return defaults;
}

Words WithoutHipccOptions(Words options) {
  std::erase_if(options, IsHipccOption);
  return options;
}

Words NativeAmdTargets(const std::string& root) {
  const std::string nodes = root + "/sys/class/kfd/kfd/topology/nodes";
  Words targets;
  for (const std::string& node : ListDirectory(nodes)) {
    // 90010 is gfx90a. A CPU's node has version 0.
    const std::string properties = ReadFile(Concat(nodes, "/", node, "/properties")).value_or("");
    unsigned number = 0;
    if (!llvm::to_integer(ValueAfter(properties, "gfx_target_version "), number, 10) || number == 0)
      continue;
    const std::string name =
        Concat("gfx", number / 10000, llvm::format("%x%x", number / 100 % 100, number % 100));
    if (!llvm::is_contained(targets, name)) targets.push_back(name);
  }
  return targets;
}

}  // namespace gpucc
