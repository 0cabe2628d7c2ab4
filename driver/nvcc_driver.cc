#include "driver/nvcc_driver.h"

#include <unistd.h>

#include "driver/build.h"
#include "driver/compile.h"
#include "driver/fallbacks.h"
#include "driver/host_advice.h"
#include "driver/nvcc_host_source.h"
#include "lib/options/base_dir.h"
#include "lib/options/nvcc_dialect.h"
#include "lib/options/nvcc_line.h"
#include "lib/options/parser.h"
#include "lib/run/local_runner.h"
#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"
#include "lib/support/temp_dir.h"
#include "lib/toolkit/cuda_clang.h"

namespace gpucc {
namespace {

// Takes gpucc's own options off the line, and reads them.
StatusOr<Invocation> TakeOwnOptions(Words& words) {
  Words own;
  Words theirs;
  for (std::string& word : words) {
    const bool for_host =
        !theirs.empty() && IsOneOf(theirs.back(), {"-Xcompiler", "--compiler-options"});
    const bool is_own =
        word.starts_with("--gpucc-") || (IsOneOf(word, {"-###", "-###=json"}) && !for_host);
    (is_own ? own : theirs).push_back(std::move(word));
  }
  words = std::move(theirs);
  GPUCC_ASSIGN(Invocation options, ParseArguments(own));
  for (const SettingValue& flag : options.setting_flags) {
    if (IsOneOf(flag.name, {"archs", "host-compiler"})) {
      return Error(Concat(flag.origin, " does not apply to nvcc's command line"),
                   {.hint = "use -arch or -ccbin"});
    }
  }
  return options;
}

StatusOr<Settings> SettingsFor(const std::string& nvcc, std::vector<SettingValue> flags,
                               const NvccRequest& request) {
  if (!nvcc.empty())
    flags.push_back({"cuda-compiler", FindPrograms(nvcc).front(), "the first word"});
  if (request.invocation) {
    llvm::copy_if(request.invocation->setting_flags, std::back_inserter(flags),
                  [](const SettingValue& flag) { return flag.name != "host-compiler"; });
  }
  GPUCC_ASSIGN(Settings settings, LoadSettings(flags));
  // nvcc chooses the targets and the host compiler, as it does for the link.
  settings.archs.clear();
  settings.host_compiler.clear();
  if (UsesClangForCuda(settings)) settings.cuda_compiler = "nvcc";
  return settings;
}

Command WholeNvcc(const CudaToolkit& toolkit, ArrayRef<std::string> words) {
  Command command{{toolkit.nvcc}};
  Append(command.argv, words);
  // pip's wheels have the libraries in lib, but the nvcc.profile of CUDA 13.0 looks only in lib64.
  // The profile adds its folders to those of this variable. Other layouts are left as they are.
  const std::string root = ParentPath(toolkit.bin_dir);
  if (IsDirectory(root + "/lib") && !Exists(root + "/lib64") && !Exists(root + "/targets"))
    command.environment["LIBRARIES"] = Concat("\"-L", root, "/lib\" ", GetEnv("LIBRARIES"));
  return command;
}

Status HandToNvcc(const NvccRequest& request, const Settings& settings, const CudaToolkit& toolkit,
                  ArrayRef<std::string> words, const Invocation& own) {
  const Command command = WholeNvcc(toolkit, words);
  const std::string source = request.cuda_sources.empty() ? "nvcc" : request.cuda_sources[0];
  if (request.fallback) {
    GPUCC_TRY(NoteFallback(*request.fallback, source, settings, own.print_plan));
  } else if (settings.explain) {
    Say("nvcc runs whole", "the line compiles no CUDA source");
  }
  if (own.plan_as_json) {
    const Plan plan{
        .source = source, .steps = {{"nvcc", "", {command}}}, .fallback = request.fallback};
    return WriteFileAtomically("-", FormatPlanAsJson(plan));
  }
  if (own.print_plan) {
    PrintCommand(command);
    return OkStatus();
  }
  if (request.fallback) {
    // As a child, so that a failure can be explained. CMake's first trial of nvcc takes this way.
    StepLog step_log(settings);
    Status status = RunTraced(
        command, {.name = "nvcc", .source = source, .fallback = request.fallback->ToString()},
        step_log);
    if (!status.ok() && !WasInterrupted()) AdviseOnHostOfNvcc(words, toolkit);
    return status;
  }
  if (settings.trace.empty()) return ExecProcess(command);
  const StatusOr<Invocation> roughly =
      ParseArguments(ApproximateNvccArguments(ReadNvccArguments(words)));
  return roughly.ok() ? HandOverTraced(*roughly, settings, command, "the line is left to nvcc")
                      : ExecProcess(command);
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
  StepLog step_log(settings);
  TemporaryObjects objects;
  GPUCC_TRY(CompileSources(invocation, settings, toolchain, scratch.path(), step_log, objects));
  if (invocation.print_plan) {
    WriteAll(STDERR_FILENO, "# link: by nvcc, with the objects in place of the CUDA sources\n");
    return OkStatus();
  }
  for (const auto& [i, source] : llvm::enumerate(sources)) {
    // nvcc goes by the suffix, which an object with side files lacks.
    const std::string object = Concat(scratch.path(), "/unit", i, ".o");
    if (symlink(AbsolutePath(objects.paths[i]).c_str(), object.c_str()) != 0)
      return FileError("create", object, LastError());
    std::ranges::replace(words, source, object);
  }
  Command command = WholeNvcc(*toolchain.cuda, words);
  command.environment["TMPDIR"] = scratch.path();
  return RunTraced(command, {.name = "link", .source = output}, step_log);
}

}  // namespace

Status RunAsNvcc(const std::string& nvcc, ArrayRef<std::string> given) {
  if (nvcc.empty() && !GetEnv(kProbingVariable).empty()) return Error("this nvcc is gpucc itself");
  Words words = given.vec();
  GPUCC_ASSIGN(const Invocation own, TakeOwnOptions(words));
  NvccRequest request = ParseNvccLine(words);
  GPUCC_ASSIGN(const Settings settings, SettingsFor(nvcc, own.setting_flags, request));
  GPUCC_ASSIGN(const CudaToolkit toolkit, FindCudaToolkit(settings));
  if (!request.host_source.empty() && !own.print_plan) {
    if (const std::optional<Status> done =
            CompileHostSourceOfNvcc(settings, WholeNvcc(toolkit, words), request.host_source))
      return *done;
  }
  if (!request.invocation) return HandToNvcc(request, settings, toolkit, words, own);

  Invocation& invocation = *request.invocation;
  invocation.print_plan |= own.print_plan;
  invocation.plan_as_json |= own.plan_as_json;
  const std::optional<HostCompiler> host =
      ExpectedHostCompiler(toolkit, invocation.nvcc_line->host_compiler);
  if (!host) {
    request.fallback = {"-ccbin", "gpucc does not find the host compiler"};
    return HandToNvcc(request, settings, toolkit, words, own);
  }
  if (invocation.mode == Mode::kLink)
    return CompileThenLink(std::move(invocation), settings, {*host, toolkit}, words);
  return Build(std::move(invocation), settings, {*host, toolkit});
}

}  // namespace gpucc
