#include "driver/gcc_driver.h"

#include "driver/build.h"
#include "driver/information.h"
#include "lib/options/nvcc_dialect.h"
#include "lib/options/parser.h"
#include "lib/options/response_files.h"
#include "lib/support/environment.h"

namespace gpucc {
namespace {

// A CUDA compile honours the variables that add to nvcc's command line, as nvcc would.
StatusOr<Invocation> ApplyNvccVariables(Invocation invocation, const Words& words) {
  Words all;
  for (const char* variable : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
    const std::optional<Words> added = TranslateNvccArguments(NvccVariable(variable));
    if (!added) {
      return Error(Concat("cannot apply ", variable, "='", GetEnv(variable), "'"),
                   {"it has an option or a character that only nvcc itself can interpret",
                    "put those options on gpucc's command line"});
    }
    const bool is_first = all.empty();
    Append(all, *added);
    if (is_first) Append(all, words);
  }
  if (all.size() == words.size()) return invocation;
  return ParseArguments(all, invocation.cxx_driver);
}

}  // namespace

Status RunAsGcc(ArrayRef<std::string> words, bool cxx_driver) {
  GPUCC_ASSIGN(const Words expanded, ExpandResponseFiles(words));
  GPUCC_ASSIGN(Invocation invocation, ParseArguments(expanded, cxx_driver));
  if (invocation.HasFlag("--help")) return PrintHelp();
  if (invocation.Has(Argument::kCudaSource)) {
    GPUCC_ASSIGN(invocation, ApplyNvccVariables(std::move(invocation), expanded));
  }
  GPUCC_ASSIGN(const Settings settings, LoadSettings(invocation.setting_flags));
  GPUCC_ASSIGN(const HostCompiler host, FindHostCompiler(settings, cxx_driver));
  const Toolchain toolchain{host, FindCudaToolkit(settings)};
  if (invocation.HasFlag("--version")) return PrintVersion(toolchain);
  return Build(std::move(invocation), settings, toolchain);
}

}  // namespace gpucc
