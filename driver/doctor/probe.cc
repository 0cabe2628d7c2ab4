#include "driver/doctor/probe.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/process.h"

namespace gpucc {
namespace {

constexpr size_t kMaxLines = 8;

// The first lines of what a failed program said.
std::string Complaint(const ProcessResult& result) {
  Words lines = Split(result.err + result.out, "\n");
  lines.resize(std::min(lines.size(), kMaxLines));
  if (result.signal != 0) lines.push_back(Concat("it was ended by signal ", result.signal));
  return llvm::join(lines, "\n");
}

}  // namespace

Prober::Prober(TempDir folder, ArrayRef<SettingValue> flags) : folder_(std::move(folder)) {
  for (const SettingValue& flag : flags) {
    if (!flag.name.starts_with("remote"))
      flags_.push_back(Concat("--gpucc-", flag.name, "=", flag.value));
  }
  // A hit would prove nothing about the tools, and a probe is to leave nothing behind.
  Append(flags_, {"--gpucc-cache=0", "--gpucc-trace=", "--gpucc-explain=0"});
}

StatusOr<std::string> Prober::Build(StringRef name, StringRef source, ArrayRef<std::string> options,
                                    StringRef remedy) const {
  const std::string path = JoinPath(folder_.path(), name);
  std::string program = JoinPath(folder_.path(), Stem(name));
  GPUCC_TRY(WriteFile(path, source));
  Command command{.argv = {OwnExecutable(), path, "-o", program}, .stdin_path = "/dev/null"};
  Append(command.argv, flags_);
  Append(command.argv, options);
  GPUCC_ASSIGN(const ProcessResult result, RunProcess(command));
  if (result.ok()) return program;
  return Error("a small program does not build", {Complaint(result), remedy.str()});
}

StatusOr<std::string> Prober::Run(const std::string& program, StringRef remedy) {
  GPUCC_ASSIGN(const ProcessResult result,
               RunProcess({.argv = {program}, .stdin_path = "/dev/null"}));
  if (result.ok()) return result.out;
  return Error("a small program builds, but fails when run", {Complaint(result), remedy.str()});
}

}  // namespace gpucc
