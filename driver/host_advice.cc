#include "driver/host_advice.h"

#include "lib/options/nvcc_line.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

constexpr const char* kAllowOption = "-allow-unsupported-compiler";

enum class Caller { kNvccLine, kGccLine, kGccLineWithFlag, kBazelToolchain };

Caller CallerOf(const Invocation& invocation) {
  if (invocation.nvcc_line) return Caller::kNvccLine;
  const auto names_host = [](const SettingValue& flag) { return flag.name == "host-compiler"; };
  if (llvm::any_of(invocation.setting_flags, names_host)) return Caller::kGccLineWithFlag;
  // gpucc's toolchain sets this variable for every action, so the user cannot.
  const bool is_toolchain = IsRunByBazel() && !GetEnv("GPUCC_HOST_COMPILER").empty();
  return is_toolchain ? Caller::kBazelToolchain : Caller::kGccLine;
}

std::string HowToChoose(Caller caller, const std::string& path) {
  switch (caller) {
    case Caller::kNvccLine:
      return Concat("pass -ccbin ", path, " (in CMake, -DCMAKE_CUDA_HOST_COMPILER=", path, ")");
    case Caller::kGccLine:
      return Concat("set GPUCC_HOST_COMPILER=", path, ", or pass --gpucc-host-compiler=", path);
    case Caller::kGccLineWithFlag:  // The variable would lose against the line's own flag.
      return Concat("pass --gpucc-host-compiler=", path, " in place of the line's choice");
    case Caller::kBazelToolchain:
      return Concat("give Bazel --repo_env=GCC_HOST_COMPILER_PATH=", path);
  }
  return "";
}

Status WithHint(const Status& rejection, Caller caller, const HostCompiler& host,
                const CudaToolkit& toolkit) {
  const std::optional<AcceptedHost> other = FindAcceptedHost(host, toolkit);
  const std::string remedy =
      other
          ? Concat("it accepts ", other->name, ": ", HowToChoose(caller, ShellLine({other->path})))
          : Concat("use a newer toolkit, or install a compiler that this one accepts and ",
                   HowToChoose(caller, "PATH"));
  return Error(Message(rejection),
               {.hint = Concat(remedy, "; or try it anyway with ", kAllowOption)});
}

}  // namespace

Status AdviseOnHost(const Status& rejection, const Invocation& invocation, const HostCompiler& host,
                    const CudaToolkit& toolkit) {
  return WithHint(rejection, CallerOf(invocation), host, toolkit);
}

void AdviseOnHostOfNvcc(ArrayRef<std::string> words, const CudaToolkit& toolkit) {
  const NvccHostChoice choice = HostChoiceOf(words);
  const std::optional<HostCompiler> host = ExpectedHostCompiler(toolkit, choice.ccbin);
  if (!host || choice.allows_unsupported) return;
  const StatusOr<ProcessResult> verdict = PreprocessHostConfig(*host, toolkit);
  if (!verdict.ok()) return;
  if (const Status rejection = CheckForHostRejection(verdict->err, host->words); !rejection.ok())
    Say("error", Message(WithHint(rejection, Caller::kNvccLine, *host, toolkit)));
}

}  // namespace gpucc
