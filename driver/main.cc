// Chooses what to be from the program's name and its first word.

#include "driver/information.h"
#include "driver/nvcc_driver.h"
#include "driver/nvcc_wrapper_driver.h"
#include "driver/subcommands.h"
#include "lib/backends/nvcc/host_shim.h"
#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"
#include "lib/toolkit/cuda_toolkit.h"

namespace gpucc {
namespace {

// gpucc as a launcher, as in `gpucc nvcc -c k.cu`.
Status Launch(const std::string& compiler, ArrayRef<std::string> words) {
  const std::string name = FileName(compiler);
  if (name == kNvccWrapperName) return RunWithNvccWrapperOptions(name, words);
  return RunAsNvcc(name == "gpucc-nvcc" ? "" : compiler, words);
}

Status Dispatch(StringRef program, ArrayRef<std::string> words) {
  const std::string name = FileName(program);
  if (name == kHostShimName) return RunHostShim(program, words);
  if (name.ends_with("nvcc")) return RunAsNvcc("", words);
  if (!words.empty() && IsNvccProgram(words[0])) return Launch(words[0], words.drop_front());
  for (const Subcommand& subcommand : Subcommands()) {
    if (words.empty() || words[0] != subcommand.name) continue;
    return llvm::is_contained(words, "--help") ? PrintHelp(subcommand)
                                               : subcommand.run(words.drop_front());
  }
  if (words.size() == 1 && AsksForManual(words[0])) return PrintManual(words[0]);
  return RunWithNvccWrapperOptions(name, words);
}

}  // namespace
}  // namespace gpucc

int main(int argc, char** argv) {
  const absl::Status status = argc < 1
                                  ? gpucc::Error("no program name")
                                  : gpucc::Dispatch(argv[0], gpucc::Words(argv + 1, argv + argc));
  gpucc::DieIfInterrupted();
  if (!status.ok() && !gpucc::IsReported(status)) gpucc::Say("error", gpucc::Message(status));
  return gpucc::ExitCode(status);
}
