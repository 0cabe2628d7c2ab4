#include "driver/editor_command.h"

#include "driver/nvcc_wrapper_driver.h"
#include "lib/options/compile_database.h"
#include "lib/options/languages.h"
#include "lib/options/nvcc_dialect.h"
#include "lib/options/nvcc_wrapper_dialect.h"
#include "lib/options/parser.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/toolkit/cuda_clang.h"
#include "lib/toolkit/rocm_toolkit.h"
#include "lib/toolkit/sycl_toolkit.h"

namespace gpucc {
namespace {

// For a line whose targets only the toolkit or the machine could tell.
constexpr StringRef kFallbackArch = "sm_80";

bool IsNvcc(StringRef word) { return FileName(word).ends_with("nvcc"); }

StatusOr<Invocation> Parse(ArrayRef<std::string> command, const std::string& file) {
  const std::string name = FileName(command[0]);
  if (IsNvcc(name)) {
    Words words = ApproximateNvccArguments(ReadNvccArguments(command.drop_front()));
    // For nvcc, -arch does not make C++ into CUDA.
    if (!file.ends_with(".cu") && (words.empty() || words[0] != "-x"))
      words.insert(words.begin(), {"-x", file.ends_with(".c") ? "c" : "c++"});
    return ParseArguments(words);
  }
  const bool as_wrapper = name == kNvccWrapperName;
  GPUCC_ASSIGN(const WrapperLine line, TranslateWrapperArguments(command.drop_front(), as_wrapper));
  return ParseArguments(line.words, as_wrapper || StringRef(name).contains("++"));
}

// clang stops at an option that it does not know, and gcc has many.
bool BearsOnParsing(StringRef word) {
  if (StartsWithAny(word, {"-Wa,", "-Wl,"})) return false;
  if (StartsWithAny(word, {"-W", "-O", "-std=", "-stdlib=", "-nostdinc", "--sysroot", "-isysroot",
                           "--target=", "-target", "--gcc-toolchain=", "-march=", "-mavx", "-msse",
                           "-mfma", "-mf16c", "-mbmi", "-pedantic"}) ||
      IsOneOf(word, {"-w", "-ansi", "-pthread", "-m32", "-m64"})) {
    return true;
  }
  if (!word.consume_front("-f")) return false;
  word.consume_front("no-");
  return IsOneOf(word.split('=').first, {"exceptions",
                                         "rtti",
                                         "openmp",
                                         "openmp-simd",
                                         "PIC",
                                         "pic",
                                         "PIE",
                                         "pie",
                                         "signed-char",
                                         "unsigned-char",
                                         "short-wchar",
                                         "short-enums",
                                         "char8_t",
                                         "fast-math",
                                         "builtin",
                                         "freestanding",
                                         "ms-extensions",
                                         "sized-deallocation",
                                         "aligned-new",
                                         "operator-names",
                                         "template-depth",
                                         "constexpr-depth"});
}

// Code must be right for the oldest target, and an old clangd is likeliest to know that one.
std::string OldestArch(const Invocation& invocation, const Settings& settings) {
  std::vector<TargetOption> targets = invocation.cuda.targets;
  std::erase_if(targets, [](auto& target) { return !target.names_targets(); });
  if (targets.empty()) targets = ParseArchsSetting(settings.archs).value_or(targets);
  std::optional<Arch> oldest;
  for (const TargetOption& target : targets) {
    for (const std::string& word : Split(target.value, ",=[]\"")) {
      if (const std::optional<Arch> arch = ParseArch(word); arch && (!oldest || *arch < *oldest))
        oldest = arch;
    }
  }
  if (!oldest) return kFallbackArch.str();
  return Concat("sm_", oldest->number, oldest->suffix == "a" ? "a" : "");
}

StatusOr<Words> CudaOptionsFor(const Invocation& invocation, const Settings& settings,
                               const StatusOr<CudaToolkit>& toolkit) {
  GPUCC_TRY(toolkit.status());
  Words words = {"-x", "cuda", "--cuda-gpu-arch=" + OldestArch(invocation, settings),
                 "--no-cuda-version-check", "-Wno-unknown-cuda-version"};
  words.push_back("--cuda-path=" + RootForClang(*toolkit));
  for (const std::string& folder : toolkit->include_dirs) Append(words, {"-isystem", folder});
  if (invocation.cuda.relocatable) words.emplace_back("-fgpu-rdc");
  return words;
}

StatusOr<Words> HipOptionsFor(const Settings& settings) {
  GPUCC_ASSIGN(const RocmToolkit rocm, FindRocmToolkit(settings));
  // The GPU side would need device libraries of clangd's own version.
  Words words = {"-x", "hip", "--cuda-host-only", "-nogpulib"};
  // ROCm 5's headers use this macro, which recent clangs no longer define.
  if (rocm.version.starts_with("5.")) words.emplace_back("-D__AMDGCN_WAVEFRONT_SIZE=64");
  Append(words, rocm.clang.options);
  return words;
}

// To clangd, SYCL is C++ with more headers.
StatusOr<Words> SyclOptionsFor(const Settings& settings) {
  if (UsesTriSycl(settings)) return Words{"-x", "c++", "-isystem", settings.trisycl_path};
  GPUCC_ASSIGN(const SyclToolkit sycl, FindSyclToolkit(settings));
  const std::string include = ParentPath(sycl.library_dir) + "/include";
  return Words{"-x", "c++", "-isystem", include + "/sycl", "-isystem", include};
}

}  // namespace

bool NeedsEditorCommand(ArrayRef<std::string> command) {
  const std::string name = FileName(WithoutLaunchers(command).front());
  return IsNvcc(name) || IsOneOf(name, {"gpucc", "gpu++", kNvccWrapperName});
}

StatusOr<Words> EditorCommand(ArrayRef<std::string> command, const std::string& file,
                              const std::vector<SettingValue>& setting_flags) {
  command = WithoutLaunchers(command);
  GPUCC_ASSIGN(const Invocation invocation, Parse(command, file));
  const auto source = llvm::find_if(invocation.arguments, [&](const Argument& argument) {
    return argument.is_source() &&
           (argument.words[0] == file || AbsolutePath(argument.words[0]) == AbsolutePath(file) ||
            IsSameFile(argument.words[0], file));
  });
  if (source == invocation.arguments.end())
    return Error(Concat("its command does not compile '", file, "'"));

  std::vector<SettingValue> flags = invocation.setting_flags;
  if (FileName(command[0]) == "nvcc" && command[0] != "nvcc" && IsExecutable(command[0]))
    flags.push_back({"cuda-compiler", command[0], "the command"});
  llvm::append_range(flags, setting_flags);
  GPUCC_ASSIGN(const Settings settings, LoadSettings(flags));
  const StatusOr<CudaToolkit> toolkit = FindCudaToolkit(settings);

  const bool is_c = source->kind == Argument::kHostSource && IsC(*source) &&
                    (!invocation.cxx_driver || !source->language.empty());
  Words words = {is_c ? "clang" : "clang++"};
  for (const Argument& argument : invocation.arguments) {
    if (llvm::is_contained({Argument::kMacro, Argument::kForcedInclude, Argument::kIncludePath},
                           argument.kind) ||
        (argument.kind == Argument::kGeneral && BearsOnParsing(argument.words[0]))) {
      Append(words, argument.words);
    }
  }
  // A warning that only clang gives would not have stopped the build.
  Append(words, {"-Wno-unknown-warning-option", "-Wno-error"});
  if (source->kind == Argument::kGpuSource) {
    const GpuLanguage language = source->gpu_language;
    GPUCC_ASSIGN(const Words gpu, language == GpuLanguage::kHip ? HipOptionsFor(settings)
                                  : language == GpuLanguage::kSycl
                                      ? SyclOptionsFor(settings)
                                      : CudaOptionsFor(invocation, settings, toolkit));
    Append(words, gpu);
  } else {
    for (const std::string& folder : toolkit.ok() ? toolkit->include_dirs : Words{})
      Append(words, {"-idirafter", folder});
    if (!source->language.empty()) Append(words, {"-x", source->language});
  }
  Append(words, {"-c", source->words[0]});
  return words;
}

}  // namespace gpucc
