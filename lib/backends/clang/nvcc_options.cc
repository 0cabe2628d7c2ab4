#include "lib/backends/clang/nvcc_options.h"

#include <map>

#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

struct Equivalent {
  const char* nvcc;   // The long name, alone for any value or with "=VALUE".
  const char* clang;  // Words, in which % stands for the value. Empty: clang does that anyway.
  bool cuda_only = false;
};

// clang-format off
constexpr Equivalent kEquivalents[] = {
    {"--device-debug", "-Xarch_device -g -Xarch_device -O0 --cuda-noopt-device-debug"},
    {"--generate-line-info", "-Xarch_device -gline-directives-only"},
    {"--use_fast_math", "-fgpu-approx-transcendentals", true},
    {"--ftz=true", "-fgpu-flush-denormals-to-zero"},
    {"--ftz=false", "-fno-gpu-flush-denormals-to-zero"},
    {"--fmad=true", ""},
    {"--fmad=false", "-Xarch_device -ffp-contract=off"},
    {"--prec-div=true", ""},
    {"--prec-div=false", "-mllvm -nvptx-prec-divf32=1", true},
    {"--prec-div=fast", "-mllvm -nvptx-prec-divf32=0", true},
    {"--prec-sqrt=true", "-mllvm -nvvm-reflect-add=__CUDA_PREC_SQRT=1", true},
    {"--prec-sqrt=false", "-mllvm -nvptx-prec-sqrtf32=0", true},
    {"--maxrregcount", "-Xcuda-ptxas --maxrregcount=%", true},
    {"--resource-usage", "-Xcuda-ptxas -v", true},
    {"--ptxas-options", "-Xcuda-ptxas %", true},
    {"-Xfatbin", "-Xcuda-fatbinary %", true},
    {"--no-compress", "-Xcuda-fatbinary --compress=false", true},
    {"--compress-mode", "-Xcuda-fatbinary --compress-mode=%", true},
    {"--default-stream=per-thread", "-fgpu-default-stream=per-thread"},
    {"--default-stream=legacy", ""},
    {"--default-stream=null", ""},
    {"--no-exceptions", "-fno-exceptions"},
    {"--Werror=all-warnings", "-Werror"},
    {"--Werror=reorder", "-Werror=reorder"},
    {"--Werror=deprecated-declarations", "-Werror=deprecated-declarations"},
    {"--Werror=cross-execution-space-call", ""},
    {"--Werror=ext-lambda-captures-this", ""},
    {"--Werror=default-stream-launch", ""},
    {"--Werror=missing-launch-bounds", ""},
    {"--disable-warnings", "-w"},
    {"--Wreorder", "-Wreorder"},
    {"--Wno-deprecated-declarations", "-Wno-deprecated-declarations"},
    {"--ftemplate-depth", "-ftemplate-depth=%"},
    {"--ftemplate-backtrace-limit", "-ftemplate-backtrace-limit=%"},
    {"--expt-relaxed-constexpr", ""},
    {"--extended-lambda", ""},
    {"--static-global-template-stub=false", ""},
    {"--device-entity-has-hidden-visibility=false", ""},
};
// clang-format on

// These shape nvcc's own messages or its use of the machine, or concern the device link alone.
bool LeavesCodeAlone(const NvccOption& option) {
  if (option.name == "-Xcudafe") {
    return StartsWithAny(*option.value, {"--diag_suppress", "--diag_warn", "--diag_remark",
                                         "--display_error_number"}) ||
           !option.value->starts_with("-");
  }
  return StartsWithAny(option.name, {"--diag-", "--display-error", "--no-display-error",
                                     "--brief-diagnostics", "--allow-unsupported",
                                     "--Wdefault-stream", "--Wmissing-launch", "--Wext-lambda",
                                     "--Wno-deprecated-gpu", "--nvlink-options", "--cudadevrt"}) ||
         option.name == "--split-compile";
}

bool IsInClangSpelling(const NvccOption& option) {
  return !option.is_tool_word &&
         StartsWithAny(option.written.front(),
                       {"-fgpu-", "-fno-gpu-", "-fcuda-", "-fno-cuda-", "--cuda-"});
}

// As in nvcc, --use_fast_math sets those of its parts that the line does not set itself.
std::vector<NvccOption> WithFastMathSpelledOut(const CudaOptions& cuda) {
  std::vector<NvccOption> options;
  if (cuda.Has("--use_fast_math")) {
    for (const auto& [name, value] : std::map<std::string, std::string>{
             {"--ftz", "true"}, {"--prec-div", "fast"}, {"--prec-sqrt", "false"}}) {
      if (!cuda.Has(name)) options.push_back({name, value, false, {"--use_fast_math"}});
    }
  }
  // The last value counts, and some values need no word.
  for (const NvccOption& option : cuda.nvcc) {
    if (StartsWithAny(option.name, {"--fmad", "--prec-", "--default-stream"})) {
      std::erase_if(options, [&](const NvccOption& other) { return other.name == option.name; });
    }
    options.push_back(option);
  }
  return options;
}

}  // namespace

StatusOr<Words> TranslateNvccOptions(const CudaOptions& cuda, GpuLanguage language) {
  Words words;
  for (const NvccOption& option : WithFastMathSpelledOut(cuda)) {
    // As in nvcc, -G wins over -lineinfo.
    if (LeavesCodeAlone(option) ||
        (option.name == "--generate-line-info" && cuda.Has("--device-debug")))
      continue;
    if (IsInClangSpelling(option)) {
      words.push_back(llvm::join(option.written, "="));
      continue;
    }
    const std::string value = option.value.value_or("");
    const auto* equivalent = llvm::find_if(kEquivalents, [&](const Equivalent& entry) {
      return (entry.nvcc == option.name || entry.nvcc == Concat(option.name, "=", value)) &&
             (language == GpuLanguage::kCuda || !entry.cuda_only);
    });
    // DPC++ takes none of the GPU options, and the others are passed to it as host options.
    const bool gpu_only = equivalent != std::end(kEquivalents) &&
                          ContainsAny(equivalent->clang, {"-Xarch_", "-fgpu-", "-fno-gpu-"});
    if (equivalent == std::end(kEquivalents) || (language == GpuLanguage::kSycl && gpu_only)) {
      const bool is_cuda = language == GpuLanguage::kCuda;
      return Error(Concat(is_cuda ? "clang" : NameOf(language), " has no equivalent of '",
                          ShellLine(option.written), "'"),
                   {.hint = is_cuda ? "remove the option, or use --gpucc-cuda-compiler=nvcc"
                                    : "remove the option"});
    }
    for (const std::string& word : Split(equivalent->clang, " ")) {
      words.push_back(ReplaceAll(word, "%", value));
    }
  }
  return words;
}

}  // namespace gpucc
