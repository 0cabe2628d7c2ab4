#include "driver/nvcc_wrapper_driver.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "driver/gcc_driver.h"
#include "lib/options/nvcc_wrapper_dialect.h"
#include "lib/options/parser.h"
#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {
namespace {

// NVCC_WRAPPER_DEFAULT_COMPILER and CUDA_ROOT are read with the settings.
// NOLINTBEGIN(concurrency-mt-unsafe): there is no other thread yet.
void ApplyVariables(bool as_wrapper) {
  if (const std::string folder = GetEnv("NVCC_WRAPPER_TMPDIR"); !folder.empty())
    setenv("TMPDIR", folder.c_str(), 1);
  if (as_wrapper && !GetEnv("CUDA_ROOT").empty()) {
    unsetenv("CUDA_HOME");
    unsetenv("CUDA_PATH");
  }
}
// NOLINTEND(concurrency-mt-unsafe)

Status PrintHostVersion(ArrayRef<std::string> words, bool cxx_driver) {
  GPUCC_ASSIGN(const Invocation invocation, ParseArguments(words, cxx_driver));
  GPUCC_ASSIGN(const Settings settings, LoadSettings(invocation.setting_flags));
  GPUCC_ASSIGN(const HostCompiler host, FindHostCompiler(settings, cxx_driver));
  return ExecProcess(host.CommandFor({"--version"}));
}

// -### prints on stderr, as gcc does, and --show on stdout.
Status Show(Words words, bool cxx_driver) {
  words.insert(words.begin(), "-###");
  const Descriptor errors(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0));
  dup2(STDOUT_FILENO, STDERR_FILENO);
  Status status = RunAsGcc(words, cxx_driver);
  dup2(errors.get(), STDERR_FILENO);
  return status;
}

}  // namespace

Status RunWithNvccWrapperOptions(StringRef name, ArrayRef<std::string> words) {
  const bool as_wrapper = name == kNvccWrapperName;
  const bool cxx_driver = as_wrapper || name.contains("++");
  GPUCC_ASSIGN(WrapperLine line, TranslateWrapperArguments(words, as_wrapper));
  ApplyVariables(as_wrapper);
  if (line.host_version) return PrintHostVersion(line.words, cxx_driver);
  if (line.show) return Show(std::move(line.words), cxx_driver);
  if (GetEnv("NVCC_WRAPPER_SHOW_COMMANDS_BEING_RUN") == "1")
    line.words.insert(line.words.begin(), "--cuda_log");
  return RunAsGcc(line.words, cxx_driver);
}

}  // namespace gpucc
