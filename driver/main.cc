// Chooses what to be from the program's name and its first word.

#include "driver/gcc_driver.h"
#include "driver/information.h"
#include "driver/launcher.h"
#include "driver/nvcc_driver.h"
#include "driver/nvcc_wrapper_driver.h"
#include "driver/subcommands.h"
#include "driver/xla_wrapper_driver.h"
#include "lib/backends/nvcc/host_shim.h"
#include "lib/cache/uploader.h"
#include "lib/support/abandonable.h"
#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"
#include "lib/support/spelling.h"
#include "lib/toolkit/cuda_toolkit.h"
#include "lib/toolkit/own_names.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace gpucc {
namespace {

Status Dispatch(StringRef program, ArrayRef<std::string> words);

// A first word that is no option, file or program can only make the compiler fail.
Status CheckNotMistyped(const std::string& word) {
  if (word.find_first_of("./@") != std::string::npos || word.starts_with('-') || Exists(word))
    return OkStatus();
  const auto names = llvm::map_to_vector(Subcommands(), [](auto& s) { return StringRef(s.name); });
  const std::string meant = ClosestSpelling(word, names);
  if (meant.empty()) return OkStatus();
  return Error(Concat("there is no subcommand or file '", word, "'"),
               {.hint = Concat("did you mean 'gpucc ", meant, "'?")});
}

// For a line such as `gpucc nvcc -c k.cu`, or `gpucc g++ -c a.cc`.
Status DispatchLaunch(const std::string& compiler, ArrayRef<std::string> words) {
  const std::string name = FileName(compiler);
  if (name == kNvccWrapperName) return RunWithNvccWrapperOptions(name, words);
  if (IsNvccProgram(compiler)) return RunAsNvcc(name == "gpucc-nvcc" ? "" : compiler, words);
  // A project may put gpucc or another cache before the compiler once more. One is enough.
  if (IsOneOf(name, {"ccache", "sccache"}) && !words.empty() && IsProgramToLaunch(words[0]))
    return DispatchLaunch(words[0], words.drop_front());
  const Words found = FindPrograms(compiler);
  if (!found.empty() && IsOwnProgram(found[0])) return Dispatch(compiler, words);
  return Launch(compiler, words);
}

Status Dispatch(StringRef program, ArrayRef<std::string> words) {
  const std::string name = FileName(program);
  if (name == kHostShimName) return RunHostShim(program, words);
  if (name == kUploaderName) return RunUploader();
  if (name == kXlaWrapperName) return RunAsXlaWrapper(words);
  if (name.ends_with("nvcc")) return RunAsNvcc("", words);
  if (IsCompilerName(name)) {
    return StringRef(name).contains("clang")
               ? Launch(name, words)
               : RunAsGcc(words, StringRef(name).contains("++"), name);
  }
  for (const Subcommand& subcommand : Subcommands()) {
    if (words.empty() || words[0] != subcommand.name) continue;
    return llvm::is_contained(words, "--help") ? PrintHelp(subcommand)
                                               : subcommand.run(words.drop_front());
  }
  if (!words.empty() && IsProgramToLaunch(words[0]))
    return DispatchLaunch(words[0], words.drop_front());
  if (!words.empty()) GPUCC_TRY(CheckNotMistyped(words[0]));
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
  gpucc::ExitIfWorkWasAbandoned(gpucc::ExitCode(status));
  return gpucc::ExitCode(status);
}
