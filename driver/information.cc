#include "driver/information.h"

#include "lib/options/option_table.h"
#include "lib/support/files.h"
#include "lib/toolkit/cuda_queries.h"
#include "llvm/Support/Format.h"

namespace gpucc {
namespace {

std::string Row(StringRef left, StringRef right) {
  return Concat("  ", llvm::left_justify(left, 31), " ", right, "\n");
}

std::string Usage(const OptionSpec& spec) {
  if (spec.form == Form::kFlag) return spec.name().str();
  return Concat(spec.name(), spec.form == Form::kEqualsOrSeparate ? "=" : " ", "VALUE");
}

}  // namespace

Status PrintHelp() {
  std::string text =
      "Usage: gpucc [options] file...\n"
      "       gpucc cache stats|clear|trim\n\n"
      "Compiles and links C, C++ and CUDA. It takes gcc's options, clang's for CUDA and nvcc's.\n"
      "Any that it does not know go to the host compiler.\n\n"
      "Options:\n";
  for (const OptionSpec& spec : OptionTable()) {
    if (*spec.help != '\0') text += Row(Usage(spec), spec.help);
  }
  text += "\nSettings (also GPUCC_NAME=VALUE, or 'name = value' in .gpucc.conf):\n";
  for (const SettingSpec& spec : SettingTable()) {
    text += Row(Concat("--gpucc-", spec.name, "=", spec.values), spec.help);
  }
  return WriteFileAtomically("-", text);
}

Status PrintVersion(const Toolchain& toolchain) {
  GPUCC_ASSIGN(const ProcessResult host, RunProcess(toolchain.host.CommandFor({"--version"})));
  if (!host.ok()) return ReportFailure(host);
  const StringRef host_text = StringRef(host.out).rtrim();
  std::string text = host_text.contains("Free Software Foundation")
                         ? Concat("gcc ", host_text.split(' ').second)
                         : host_text.str();
  text += "\n\ngpucc " GPUCC_VERSION "\n";
  if (toolchain.cuda.ok()) {
    if (const StatusOr<std::string> version = CudaVersion(*toolchain.cuda); version.ok()) {
      text += Concat("nvcc: NVIDIA (R) Cuda compiler driver, V", *version, "\n");
    }
  }
  return WriteFileAtomically("-", text);
}

}  // namespace gpucc
