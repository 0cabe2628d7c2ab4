#include "driver/nvcc_driver.h"

#include <unistd.h>

#include "driver/build.h"
#include "driver/compile.h"
#include "lib/options/base_dir.h"
#include "lib/options/nvcc_dialect.h"
#include "lib/options/parser.h"
#include "lib/support/environment.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"
#include "lib/support/temp_dir.h"
#include "lib/toolkit/cuda_clang.h"

namespace gpucc {
namespace {

Words WithVariables(ArrayRef<std::string> words) {
  Words all = NvccVariable("NVCC_PREPEND_FLAGS");
  Append(all, words);
  Append(all, NvccVariable("NVCC_APPEND_FLAGS"));
  return all;
}

// Whether nvcc could be given objects in place of the CUDA sources, with no other change.
bool CanLinkApart(const Invocation& invocation, ArrayRef<std::string> words) {
  if (invocation.depfile.wanted || invocation.cuda.lto || invocation.cuda.side != Side::kBoth)
    return false;
  return llvm::all_of(invocation.WordsOf({Argument::kGpuSource}), [&](const std::string& source) {
    return llvm::count(words, source) == 1 && llvm::count(WithVariables(words), source) == 1;
  });
}

// Gives the line as gpucc reads it, if gpucc can compile its CUDA sources as nvcc would.
std::optional<Invocation> AsPlainCompile(ArrayRef<std::string> words) {
  const std::optional<Words> translated = TranslateNvccCompile(WithVariables(words));
  if (!translated) return std::nullopt;
  StatusOr<Invocation> invocation = ParseArguments(*translated);
  if (!invocation.ok() || !invocation->Has(Argument::kGpuSource)) return std::nullopt;
  // For nvcc, -arch does not make C++ into CUDA.
  const bool all_cuda = translated->front() == "-x";
  const auto is_other_input = [&](const Argument& argument) {
    return (argument.is_source() || argument.kind == Argument::kLinkFile) &&
           (argument.kind != Argument::kGpuSource ||
            !(all_cuda || argument.words[0].ends_with(".cu")));
  };
  bool plain = false;
  if (invocation->mode == Mode::kLink) {
    std::erase_if(invocation->arguments, is_other_input);  // nvcc's link takes care of them.
    plain = !all_cuda && invocation->Has(Argument::kGpuSource) && CanLinkApart(*invocation, words);
  } else {
    plain = llvm::none_of(invocation->arguments, is_other_input) &&
            llvm::is_contained({Mode::kObject, Mode::kFatbin, Mode::kCubin, Mode::kPtx},
                               invocation->mode);
  }
  return plain ? std::optional(*std::move(invocation)) : std::nullopt;
}

Command WholeNvcc(const CudaToolkit& toolkit, ArrayRef<std::string> words) {
  Command command{{toolkit.nvcc}};
  Append(command.argv, words);
  return command;
}

Status HandToNvcc(const Settings& settings, const CudaToolkit& toolkit,
                  ArrayRef<std::string> words) {
  if (settings.explain)
    Say("nvcc runs whole", "this is not a plain compile whose every word gpucc knows");
  const Command command = WholeNvcc(toolkit, words);
  if (settings.trace.empty()) return ExecProcess(command);
  const StatusOr<Invocation> roughly = ParseArguments(ApproximateNvccArguments(words));
  return roughly.ok() ? HandOverTraced(*roughly, settings, command) : ExecProcess(command);
}

// The link stays nvcc's own.
Status CompileThenLink(Invocation invocation, const Settings& settings, const Toolchain& toolchain,
                       Words words) {
  const Words sources = invocation.WordsOf({Argument::kGpuSource});
  const std::string output = invocation.output.empty() ? "a.out" : invocation.output;
  if (!settings.base_dir.empty()) {
    AddBasePrefixMap(invocation, settings.base_dir);
    MakePathsRelative(invocation, settings.base_dir);
  }
  CatchInterrupts();
  GPUCC_ASSIGN(const TempDir scratch, TempDir::Create());
  Journal journal(settings);
  TemporaryObjects objects;
  GPUCC_TRY(CompileSources(invocation, settings, toolchain, scratch.path(), journal, objects));
  for (const auto& [i, source] : llvm::enumerate(sources)) {
    // nvcc goes by the suffix, which an object with side files lacks.
    const std::string object = Concat(scratch.path(), "/unit", i, ".o");
    if (symlink(AbsolutePath(objects.paths[i]).c_str(), object.c_str()) != 0)
      return FileError("create", object, LastError());
    std::ranges::replace(words, source, object);
  }
  Command command = WholeNvcc(*toolchain.cuda, words);
  command.environment["TMPDIR"] = scratch.path();
  return RunTraced(command, {.name = "link", .source = output}, journal);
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
  if (UsesClangForCuda(settings)) settings.cuda_compiler = "nvcc";
  if (llvm::none_of(flags, [](auto& flag) { return flag.name == "host-compiler"; }))
    settings.host_compiler.clear();
  GPUCC_ASSIGN(const CudaToolkit toolkit, FindCudaToolkit(settings));
  if (!invocation) return HandToNvcc(settings, toolkit, theirs);
  GPUCC_ASSIGN(const HostCompiler host, FindHostCompiler(settings, /*cxx=*/false));
  if (invocation->mode == Mode::kLink)
    return CompileThenLink(*std::move(invocation), settings, {host, toolkit}, theirs);
  return Build(*std::move(invocation), settings, {host, toolkit});
}

}  // namespace gpucc
