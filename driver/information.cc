#include "driver/information.h"

#include "driver/manual/completion.h"
#include "driver/manual/contents.h"
#include "driver/manual/pages.h"
#include "lib/support/files.h"
#include "lib/toolkit/cuda_clang.h"
#include "lib/toolkit/cuda_queries.h"
#include "llvm/Support/Format.h"

namespace gpucc {
namespace {

std::string Row(StringRef left, StringRef right, unsigned width = 31) {
  return Concat("  ", llvm::left_justify(left, width), " ", right, "\n");
}

std::string OptionsHelp() {
  std::string text = "Options ('man gpucc' has all of them):\n";
  for (const OptionSpec& spec : OptionTable()) {
    if (*spec.help != '\0') text += Row(Usage(spec, spec.name()), spec.help);
  }
  return text;
}

std::string SettingsHelp() {
  std::string text = "Settings (also GPUCC_NAME=VALUE, or 'name = value' in .gpucc.conf):\n";
  for (const SettingSpec& spec : SettingTable()) text += Row(Usage(spec), spec.help);
  return text;
}

struct ManualFormat {
  const char* option;
  std::string (*text)();
};
constexpr ManualFormat kManualFormats[] = {
    {"--help=options", OptionsHelp},        {"--help=settings", SettingsHelp},
    {"--help=markdown", MarkdownReference}, {"--help=man", ManPage},
    {"--help=bash", BashCompletion},        {"--help=zsh", ZshCompletion}};

const ManualFormat* FindManualFormat(StringRef word) {
  const auto* format = llvm::find_if(kManualFormats, [&](auto& f) { return word == f.option; });
  return format == std::end(kManualFormats) ? nullptr : format;
}

}  // namespace

Status PrintHelp() {
  constexpr unsigned kWidth = 16;
  std::string text = Concat(
      "Usage: gpucc [OPTION...] FILE...    as in: gpucc --cuda-gpu-arch=sm_90 -c k.cu\n"
      "       gpucc COMPILER ARGUMENT...   as a launcher, in place of ccache\n"
      "       gpucc SUBCOMMAND ...         each has its own --help\n\n",
      kSummary, "\n\n");
  for (const Subcommand& subcommand : Subcommands())
    text += Row(subcommand.name, subcommand.help, kWidth);
  text += Concat("\n", Row("--help=options", "the options for GPU code", kWidth),
                 Row("--help=settings", "the cache, the compilers, the cluster and more", kWidth),
                 Row("man gpucc", "everything", kWidth));
  return WriteFileAtomically("-", text);
}

Status PrintHelp(const Subcommand& subcommand) {
  return WriteFileAtomically(
      "-", Concat("Usage: gpucc ", Usage(subcommand), "\n\n", "  ", subcommand.help, "\n"));
}

bool AsksForManual(StringRef word) { return FindManualFormat(word) != nullptr; }

Status PrintManual(StringRef word) {
  return WriteFileAtomically("-", FindManualFormat(word)->text());
}

Status PrintVersion(const Toolchain& toolchain, const Settings& settings) {
  GPUCC_ASSIGN(const ProcessResult host, RunProcess(toolchain.host.CommandFor({"--version"})));
  if (!host.ok()) return ReportFailure(host);
  const StringRef host_text = StringRef(host.out).rtrim();
  std::string text = host_text.contains("Free Software Foundation")
                         ? Concat("gcc ", host_text.split(' ').second)
                         : host_text.str();
  text += "\n\ngpucc " GPUCC_VERSION "\n";
  if (toolchain.cuda.ok() && !UsesClangForCuda(settings)) {
    if (const StatusOr<std::string> version = CudaVersion(*toolchain.cuda); version.ok()) {
      text += Concat("nvcc: NVIDIA (R) Cuda compiler driver, V", *version, "\n");
    }
  }
  return WriteFileAtomically("-", text);
}

}  // namespace gpucc
