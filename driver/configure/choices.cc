#include "driver/configure/choices.h"

#include "lib/options/amd_targets.h"
#include "lib/options/targets.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"
#include "lib/toolkit/host_fit.h"
#include "lib/toolkit/sycl_toolkit.h"
#include "lib/toolkit/versions.h"

namespace gpucc {
namespace {

StatusOr<std::string> CheckedProgram(const std::string& name) {
  const Words found = FindPrograms(name);
  if (!found.empty()) return AbsolutePath(found[0]);
  return Error(Concat("cannot find the program '", name, "'"), {.hint = "give its path"});
}

StatusOr<std::string> CheckedAmdArchs(const std::string& list, const RocmToolkit& rocm) {
  Words targets;
  for (const std::string& name : Split(StringRef(list).lower(), ",; \t")) {
    if (!IsAmdTarget(name))
      return Error(Concat("'", name, "' is not an AMD target"),
                   {.hint = "write a list such as gfx90a,gfx1030"});
    if (!llvm::is_contained(targets, name)) targets.push_back(name);
  }
  if (targets.empty()) {
    return Error("HIP needs a target, and there is no AMD GPU to take it from",
                 {.hint = "name one, as in --gpucc-archs=gfx90a or TF_ROCM_AMDGPU_TARGETS=gfx90a"});
  }
  GPUCC_TRY(CheckAmdTargets(targets, rocm));
  return llvm::join(targets, ",");
}

// Makes a question's `accept` from a function that checks an answer and gives its value.
template <typename Value, typename Check>
auto Into(Value& value, Check check) {
  return [&value, check](const std::string& answer) -> Status {
    GPUCC_ASSIGN(value, check(answer));
    return OkStatus();
  };
}

StatusOr<Settings> CheckedTriSycl(const std::string& folder) {
  Settings settings{.trisycl_path = AbsolutePath(folder)};
  GPUCC_TRY(CheckTriSycl(settings));
  return settings;
}

StatusOr<Settings> CheckedSycl(const std::string& answer) {
  if (IsDirectory(answer)) return CheckedTriSycl(answer);
  GPUCC_ASSIGN(const SyclToolkit sycl, FindSyclToolkit({.sycl_compiler = answer}));
  GPUCC_ASSIGN(const ProcessResult result,
               RunProcess(sycl.clang.CommandFor({"-E", "-dM", "-x", "c++", "/dev/null"})));
  if (result.ok() && StringRef(result.out).contains("SYCL_LANGUAGE_VERSION"))
    return Settings{.sycl_compiler = sycl.clang.path};
  return Error(Concat("'", answer, "' does not compile SYCL"),
               {.hint = "give the path of DPC++'s icpx or clang++"});
}

StatusOr<std::string> DetectSycl() {
  GPUCC_ASSIGN(const SyclToolkit sycl, FindSyclToolkit({}));
  return sycl.clang.path;
}

StatusOr<Words> CheckedHost(const std::string& answer, const Choices& choices) {
  Settings settings;
  GPUCC_TRY(FindSetting("host-compiler")->assign(settings, answer));
  GPUCC_ASSIGN(HostCompiler c, FindHostCompiler(settings, /*cxx=*/false));
  GPUCC_ASSIGN(const HostCompiler cxx, FindHostCompiler(settings, /*cxx=*/true));
  GPUCC_TRY(IdentifyCompiler(cxx.CommandFor({})).status());
  if (choices.nvcc) GPUCC_TRY(CheckHostFitsNvcc(cxx, *choices.nvcc));
  if (choices.for_bazel && c.words.size() > 1) {
    return Error(Concat("Bazel takes a host compiler of one word, not '", answer, "'"),
                 {.hint = "name the compiler alone, or a script that runs that command"});
  }
  c.words[0] = AbsolutePath(c.words[0]);
  return c.words;
}

}  // namespace

void Choices::Mask(const char* variable) {
  if (!GetEnv(variable).empty()) variables.emplace_back(variable, "");
}

Status Choices::KeepArchs(const Input& given) {
  GPUCC_TRY(ParseArchsSetting(given.value).status());
  if (!given.value.empty()) archs.push_back(given.value);
  return OkStatus();
}

Status ChooseRocm(const Interview& interview, Choices& choices) {
  Settings settings{.hip_compiler = interview.Given("hip-compiler").value};
  const std::string native = llvm::join(NativeAmdTargets(), ",");
  // HIP needs a target, so being installed is not enough, and neither is ROCM_PATH.
  const bool is_wanted = interview.Given("rocm-path").is_firm || !settings.hip_compiler.empty() ||
                         !interview.Given("amd-archs").value.empty();
  const bool is_found = !interview.Given("rocm-path").value.empty() || FindRocmToolkit({}).ok();
  GPUCC_ASSIGN(const bool on, interview.AskYesOrNo("rocm", "Build HIP code with ROCm",
                                                   is_wanted || (is_found && !native.empty())));
  choices.variables.emplace_back("TF_NEED_ROCM", on ? "1" : "0");
  if (!on) return choices.KeepArchs(interview.Given("setting-amd-archs"));

  if (settings.hip_compiler.empty()) {
    choices.Mask("GPUCC_HIP_COMPILER");
  } else {
    GPUCC_TRY(interview.Ask(
        {"hip-compiler", "HIP compiler", "hipcc", Into(settings.hip_compiler, CheckedProgram)}));
    choices.settings.emplace_back("hip-compiler", settings.hip_compiler);
    choices.variables.emplace_back("GPUCC_HIP_COMPILER", settings.hip_compiler);
  }
  const StatusOr<RocmToolkit> detected = FindRocmToolkit(settings);
  RocmToolkit rocm;
  GPUCC_TRY(
      interview.Ask({"rocm-path", "ROCm's folder",
                     detected.ok() ? StatusOr<std::string>(detected->root) : detected.status(),
                     Into(rocm, [&](const std::string& folder) {
                       settings.rocm_path = folder;
                       return FindRocmToolkit(settings);
                     })}));
  std::string archs;
  GPUCC_TRY(interview.Ask(
      {"amd-archs", "AMD targets (as in gfx90a,gfx1030)", native,
       Into(archs, [&](const std::string& list) { return CheckedAmdArchs(list, rocm); })}));
  choices.settings.emplace_back("rocm-path", rocm.root);
  choices.archs.push_back(archs);
  choices.variables.emplace_back("ROCM_PATH", rocm.root);
  choices.variables.emplace_back("TF_ROCM_AMDGPU_TARGETS", archs);
  return OkStatus();
}

Status ChooseSycl(const Interview& interview, Choices& choices) {
  const Input compiler = interview.Given("sycl-compiler");
  const Input headers = interview.Given("trisycl-path");
  const StatusOr<std::string> detected = DetectSycl();
  const bool is_wanted = !compiler.value.empty() || !headers.value.empty() ||
                         !GetEnv("SYCL_TOOLKIT_PATH").empty() ||
                         !GetEnv("COMPUTECPP_TOOLKIT_PATH").empty();
  GPUCC_ASSIGN(const bool on,
               interview.AskYesOrNo("sycl", "Build SYCL code", is_wanted || detected.ok()));
  choices.variables.emplace_back("TF_NEED_SYCL", on ? "1" : "0");
  choices.Mask("TF_NEED_OPENCL_SYCL");
  if (!on) return OkStatus();

  Settings sycl;
  if (!headers.value.empty() &&
      (compiler.value.empty() || (headers.is_firm && !compiler.is_firm))) {
    GPUCC_TRY(interview.Ask(
        {"trisycl-path", "triSYCL's include folder", "", Into(sycl, CheckedTriSycl)}));
  } else {
    GPUCC_TRY(interview.Ask({"sycl-compiler", "DPC++ compiler, or triSYCL's include folder",
                             detected, Into(sycl, CheckedSycl)}));
  }
  // Even when empty, to take back a compiler that another file names.
  if (!UsesTriSycl(sycl) || !compiler.value.empty())
    choices.settings.emplace_back("sycl-compiler", sycl.sycl_compiler);
  if (UsesTriSycl(sycl)) {
    choices.settings.emplace_back("trisycl-path", sycl.trisycl_path);
    choices.variables.emplace_back("TRISYCL_INCLUDE_DIR", sycl.trisycl_path);
    choices.Mask("GPUCC_SYCL_COMPILER");
    choices.Mask("SYCL_TOOLKIT_PATH");
  } else {
    choices.variables.emplace_back("GPUCC_SYCL_COMPILER", sycl.sycl_compiler);
  }
  return OkStatus();
}

Status ChooseHost(const Interview& interview, Choices& choices) {
  const StatusOr<HostCompiler> detected = FindHostCompiler({}, /*cxx=*/false);
  Words words;
  GPUCC_TRY(interview.Ask(
      {"host-compiler", "Host compiler",
       detected.ok() ? StatusOr<std::string>(detected->words[0]) : detected.status(),
       Into(words, [&](const std::string& answer) { return CheckedHost(answer, choices); })}));
  choices.settings.emplace_back("host-compiler", words.size() == 1 ? words[0] : ShellLine(words));
  choices.variables.emplace_back("GCC_HOST_COMPILER_PATH", words[0]);
  return OkStatus();
}

}  // namespace gpucc
