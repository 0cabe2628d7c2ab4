#include "driver/nvcc_driver.h"

#include "driver/build.h"
#include "lib/options/nvcc_dialect.h"
#include "lib/options/parser.h"
#include "lib/support/environment.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

std::optional<Invocation> AsPlainCompile(ArrayRef<std::string> words) {
  Words all = NvccVariable("NVCC_PREPEND_FLAGS");
  Append(all, words);
  Append(all, NvccVariable("NVCC_APPEND_FLAGS"));
  const std::optional<Words> translated = TranslateNvccArguments(all);
  if (!translated) return std::nullopt;
  StatusOr<Invocation> invocation = ParseArguments(*translated);
  if (!invocation.ok() || !invocation->Has(Argument::kCudaSource) ||
      !llvm::is_contained({Mode::kObject, Mode::kFatbin, Mode::kCubin, Mode::kPtx},
                          invocation->mode)) {
    return std::nullopt;
  }
  // For nvcc, -arch does not make C++ into CUDA.
  const bool all_cuda = translated->front() == "-x";
  for (const Argument& argument : invocation->arguments) {
    const bool is_input = argument.is_source() || argument.kind == Argument::kLinkFile;
    if (is_input && (argument.kind != Argument::kCudaSource ||
                     !(all_cuda || argument.words[0].ends_with(".cu")))) {
      return std::nullopt;
    }
  }
  return *std::move(invocation);
}

}  // namespace

bool IsNvccProgram(const std::string& word) {
  return FileName(word) == "nvcc" && !FindPrograms(word).empty();
}

Status RunAsNvcc(const std::string& nvcc, ArrayRef<std::string> words) {
  if (!GetEnv(kProbingVariable).empty()) return Error("this nvcc is gpucc itself");
  Words own;
  Words theirs;
  for (const std::string& word : words)
    (word.starts_with("--gpucc-") ? own : theirs).push_back(word);
  GPUCC_ASSIGN(const Invocation own_options, ParseArguments(own));
  std::vector<SettingValue> flags = own_options.setting_flags;
  for (const SettingValue& flag : flags) {
    if (IsOneOf(flag.name, {"archs", "host-compiler"})) {
      return Error(Concat(flag.origin, " does not apply to nvcc's command line"),
                   {.hint = "use -arch or -ccbin"});
    }
  }
  if (!nvcc.empty())
    flags.push_back({"cuda-compiler", FindPrograms(nvcc).front(), "the first word"});
  if (const std::string ccbin = GetEnv("NVCC_CCBIN"); !ccbin.empty()) {
    GPUCC_ASSIGN(const Invocation variable, ParseArguments({"-ccbin", ccbin}));
    flags.insert(flags.begin(), variable.setting_flags.front());
  }

  std::optional<Invocation> invocation = AsPlainCompile(theirs);
  if (invocation) llvm::append_range(flags, invocation->setting_flags);
  GPUCC_ASSIGN(Settings settings, LoadSettings(flags));
  // The link is nvcc's own, and it would not know of targets or a compiler that a setting chose.
  settings.archs.clear();
  if (llvm::none_of(flags, [](auto& flag) { return flag.name == "host-compiler"; }))
    settings.host_compiler.clear();
  GPUCC_ASSIGN(const CudaToolkit toolkit, FindCudaToolkit(settings));
  if (!invocation) {
    if (settings.explain)
      Say("nvcc runs whole", "this is not a plain compile whose every word gpucc knows");
    theirs.insert(theirs.begin(), toolkit.nvcc);
    return ExecProcess({theirs});
  }
  GPUCC_ASSIGN(const HostCompiler host, FindHostCompiler(settings, /*cxx=*/false));
  return Build(*std::move(invocation), settings, {host, toolkit});
}

}  // namespace gpucc
