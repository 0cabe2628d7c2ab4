#include "driver/configure/inputs.h"

#include "lib/options/amd_targets.h"
#include "lib/support/environment.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

struct Variables {
  const char* name;
  // Both lists have the weakest first. Those that are often set machine-wide give way to a file.
  const char* machine_wide;
  const char* firm;
};

constexpr Variables kVariables[] = {
    {"cuda", "", "TF_NEED_CUDA"},
    {"rocm", "", "TF_NEED_ROCM"},
    {"sycl", "", "TF_NEED_OPENCL_SYCL TF_NEED_SYCL"},
    {"host-compiler", "NVCC_WRAPPER_DEFAULT_COMPILER",
     "HOST_CXX_COMPILER HOST_C_COMPILER GCC_HOST_COMPILER_PATH GPUCC_HOST_COMPILER"},
    {"cuda-path", "CUDA_ROOT CUDA_HOME CUDA_PATH", "CUDA_TOOLKIT_PATH GPUCC_CUDA_PATH"},
    {"cuda-compiler", "", "GPUCC_CUDA_COMPILER"},
    {"cudnn-path", "", "CUDNN_INSTALL_PATH"},
    {"rocm-path", "ROCM_PATH", "GPUCC_ROCM_PATH"},
    {"hip-compiler", "", "GPUCC_HIP_COMPILER"},
    {"amd-archs", "", "TF_ROCM_AMDGPU_TARGETS"},
    {"sycl-compiler", "", "GPUCC_SYCL_COMPILER"},
    {"trisycl-path", "TRISYCL_INCLUDE_DIR", "GPUCC_TRISYCL_PATH"},
    {"archs", "", "GPUCC_ARCHS"},
};

bool IsAskedAbout(StringRef name) {
  return llvm::any_of(kVariables, [&](const Variables& row) { return name == row.name; });
}

std::string Variable(const std::string& name) { return StringRef(GetEnv(name)).trim().str(); }

// An empty value takes back what weaker places said.
void Set(Inputs& inputs, const std::string& name, Input input) {
  if (input.value.empty()) {
    inputs.answers.erase(name);
    if (name == "archs")
      std::erase_if(inputs.answers, [](auto& entry) { return entry.first.ends_with("-archs"); });
  } else if (name != "archs") {
    inputs.answers[name] = std::move(input);
  } else {
    std::map<std::string, Words> lists;
    for (const std::string& item : Split(input.value, ",; \t")) {
      lists[IsAmdTarget(StringRef(item).lower()) ? "amd-archs" : "cuda-archs"].push_back(item);
    }
    for (const auto& [list, items] : lists) {
      inputs.answers[list] = {llvm::join(items, ","), input.origin, input.is_firm};
      inputs.answers["setting-" + list] = inputs.answers[list];
    }
  }
}

void SetFromVariables(Inputs& inputs, bool firm) {
  for (const Variables& row : kVariables) {
    for (const std::string& variable : Split(firm ? row.firm : row.machine_wide, " ")) {
      if (const std::string value = Variable(variable); !value.empty())
        Set(inputs, row.name, {value, variable, firm});
    }
  }
}

// For TensorFlow compute_N is machine code and PTX, and a list of x.y gets PTX for the highest.
// What is no capability stays as it is, to be refused with the other targets.
std::string ArchsOfCapabilities(StringRef list) {
  Words archs;
  std::optional<Arch> highest;
  bool all_dotted = true;
  for (const std::string& item : Split(list, ",; \t")) {
    const bool dotted = StringRef(item).count('.') == 1;
    const std::optional<Arch> arch = ParseArch(dotted ? ReplaceAll(item, ".", "") : item);
    all_dotted &= dotted;
    if (arch && (dotted || item.starts_with("compute_"))) archs.push_back("sm_" + arch->ToString());
    if (!arch || !dotted) archs.push_back(item);
    highest = std::max(highest, arch);
  }
  if (all_dotted && highest) archs.push_back("compute_" + highest->ToString());
  return llvm::join(archs, ",");
}

// The variables whose values are spelled otherwise than a setting's.
Status SetFromTensorFlowSpellings(Inputs& inputs) {
  for (const char* name : {"TF_CUDA_COMPUTE_CAPABILITIES", "HERMETIC_CUDA_COMPUTE_CAPABILITIES"}) {
    if (!Variable(name).empty())
      Set(inputs, "cuda-archs", {ArchsOfCapabilities(Variable(name)), name, true});
  }
  const std::string text = Variable("TF_CUDA_CLANG");
  if (text.empty()) return OkStatus();
  const StatusOr<bool> clang = ParseYesOrNo(text);
  if (!clang.ok())
    return Error(Concat("invalid value '", text, "' in TF_CUDA_CLANG"), {.hint = "use 0 or 1"});
  const std::string path = Variable("CLANG_CUDA_COMPILER_PATH");
  Input compiler = {*clang ? "clang" : "nvcc", "TF_CUDA_CLANG", true};
  if (*clang && !path.empty()) compiler = {path, "CLANG_CUDA_COMPILER_PATH", true};
  Set(inputs, "cuda-compiler", compiler);
  return OkStatus();
}

// No message quotes the value, which may be a secret.
StatusOr<SettingValue> CheckedOtherSetting(SettingValue flag) {
  const SettingSpec* spec = FindSetting(flag.name);
  if (spec == nullptr)
    return Error(Concat("unknown setting '", flag.name, "'"),
                 {.hint = "'gpucc --help' lists the settings"});
  Settings settings;
  if (const Status status = spec->assign(settings, flag.value); !status.ok()) {
    return Error(Concat("invalid value for --gpucc-", flag.name), {.hint = Message(status).str()});
  }
  if (!settings.remote.token.empty() || !settings.remote.credentials.empty() ||
      !settings.executor.token.empty() || !settings.executor.headers.empty()) {
    return Error(Concat("--gpucc-", flag.name,
                        " holds credentials, which do not belong in a project's file"),
                 {.hint = "give them in a variable, or in ~/.config/gpucc/gpucc.conf"});
  }
  // A shell does not expand the ~ in --NAME=~/DIR.
  if (spec->is_path && flag.value.starts_with("~/")) flag.value.replace(0, 1, GetEnv("HOME"));
  if (spec->is_path && !flag.value.empty()) flag.value = AbsolutePath(flag.value);
  if (flag.name == "base-dir" && RealPath(flag.value) == "/") {
    return Error("--gpucc-base-dir is the root folder",
                 {.hint = "name the top folder of the source tree"});
  }
  return flag;
}

}  // namespace

StatusOr<Inputs> GatherInputs(const SubcommandWords& words, ArrayRef<SettingValue> from_files) {
  Inputs inputs;
  SetFromVariables(inputs, /*firm=*/false);
  for (const SettingValue& line : from_files) {
    if (IsAskedAbout(line.name)) Set(inputs, line.name, {line.value, line.origin});
  }
  GPUCC_TRY(SetFromTensorFlowSpellings(inputs));
  SetFromVariables(inputs, /*firm=*/true);

  for (const auto& [flag, value] : words.values) {
    const std::string name = flag.substr(2);
    if (!IsAskedAbout(name)) continue;
    if (value.empty() && name.ends_with("-path")) {
      return Error(Concat("missing value for '", flag, "'"),
                   {.hint = Concat("write ", flag, "=DIR")});
    }
    Set(inputs, name, {value.empty() ? "1" : value, flag, true});
  }
  for (const SettingValue& flag : words.settings) {
    if (FindSetting(flag.name) != nullptr && IsAskedAbout(flag.name)) {
      Set(inputs, flag.name, {flag.value, "--gpucc-" + flag.name, true});
    } else {
      GPUCC_ASSIGN(inputs.other_settings.emplace_back(), CheckedOtherSetting(flag));
    }
  }
  return inputs;
}

StatusOr<bool> ParseYesOrNo(StringRef text) {
  const std::string word = text.lower();
  if (IsOneOf(word, {"1", "y", "yes", "on", "true"})) return true;
  if (IsOneOf(word, {"0", "n", "no", "off", "false"})) return false;
  return Error(Concat("'", text, "' is neither yes nor no"), {.hint = "write yes, no, 1 or 0"});
}

}  // namespace gpucc
