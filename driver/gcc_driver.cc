#include "driver/gcc_driver.h"

#include "driver/build.h"
#include "driver/information.h"
#include "lib/options/nvcc_dialect.h"
#include "lib/options/parser.h"
#include "lib/options/response_files.h"
#include "lib/support/environment.h"

namespace gpucc {
namespace {

StatusOr<Words> WordsFromVariable(const char* variable) {
  if (std::optional<Words> words = TranslateNvccArguments(NvccVariable(variable))) return *words;
  return Error(Concat("cannot apply ", variable, "='", GetEnv(variable), "'"),
               {"it has an option or a character that only nvcc itself can interpret",
                "put those options on gpucc's command line"});
}

}  // namespace

Status RunAsGcc(ArrayRef<std::string> words, bool cxx_driver, const std::string& link_name) {
  GPUCC_ASSIGN(const Words expanded, ExpandResponseFiles(words));
  GPUCC_ASSIGN(Invocation invocation, ParseArguments(expanded, cxx_driver));
  if (link_name.empty() && invocation.HasFlag("--help")) return PrintHelp();
  if (invocation.Has(GpuLanguage::kCuda)) {
    // A CUDA compile honours the variables that add to nvcc's command line, as nvcc would.
    GPUCC_ASSIGN(const Words before, WordsFromVariable("NVCC_PREPEND_FLAGS"));
    GPUCC_ASSIGN(const Words after, WordsFromVariable("NVCC_APPEND_FLAGS"));
    if (!before.empty() || !after.empty()) {
      GPUCC_ASSIGN(invocation, ParseArguments(expanded, cxx_driver, {before, after}));
    }
  }
  GPUCC_ASSIGN(const Settings settings, LoadSettings(invocation.setting_flags));
  GPUCC_ASSIGN(const HostCompiler host, link_name.empty() || !settings.host_compiler.empty()
                                            ? FindHostCompiler(settings, cxx_driver)
                                            : FindCompilerNamed(link_name));
  const Toolchain toolchain{host, FindCudaToolkit(settings)};
  if (link_name.empty() && invocation.HasFlag("--version"))
    return PrintVersion(toolchain, settings);
  return Build(std::move(invocation), settings, toolchain);
}

}  // namespace gpucc
