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

struct ManualFormat {
  const char* option;
  std::string (*text)();
};
constexpr ManualFormat kManualFormats[] = {{"--help=markdown", MarkdownReference},
                                           {"--help=man", ManPage},
                                           {"--help=bash", BashCompletion},
                                           {"--help=zsh", ZshCompletion}};

const ManualFormat* FindManualFormat(StringRef word) {
  const auto* format = llvm::find_if(kManualFormats, [&](auto& f) { return word == f.option; });
  return format == std::end(kManualFormats) ? nullptr : format;
}

std::string Row(StringRef left, StringRef right) {
  return Concat("  ", llvm::left_justify(left, 31), " ", right, "\n");
}

}  // namespace

Status PrintHelp() {
  std::string text = "Usage: gpucc [options] file...\n";
  for (const Subcommand& subcommand : Subcommands())
    text += Concat("       gpucc ", Usage(subcommand), "\n");
  text += Concat("\n", kSummary, "\n\nSubcommands:\n");
  for (const Subcommand& subcommand : Subcommands()) text += Row(subcommand.name, subcommand.help);
  text += "\nOptions ('man gpucc' has all of them):\n";
  for (const OptionSpec& spec : OptionTable()) {
    if (*spec.help != '\0') text += Row(Usage(spec, spec.name()), spec.help);
  }
  text += "\nSettings (also GPUCC_NAME=VALUE, or 'name = value' in .gpucc.conf):\n";
  for (const SettingSpec& spec : SettingTable()) text += Row(Usage(spec), spec.help);
  return WriteFileAtomically("-", text);
}

Status PrintHelp(const Subcommand& subcommand) {
  return WriteFileAtomically("-", Concat("Usage: gpucc ", Usage(subcommand), "\n\n",
                                         Row(subcommand.name, subcommand.help)));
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
