#include "lib/job/gpu_job.h"

#include "lib/options/amd_targets.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/make_quoting.h"
#include "lib/support/paths.h"
#include "lib/toolkit/cuda_clang.h"
#include "lib/toolkit/sycl_toolkit.h"

namespace gpucc {
namespace {

Status ChooseCudaCompiler(GpuJob& job, const Toolchain& toolchain) {
  const CudaOptions& cuda = job.invocation->cuda;
  const bool clang = UsesClangForCuda(*job.settings);
  if (!clang) GPUCC_TRY(cuda.refusal);
  GPUCC_ASSIGN(job.toolkit, toolchain.cuda);
  if (clang) {
    GPUCC_ASSIGN(job.clang, FindCudaClang(*job.settings, job.toolkit));
  }
  if (llvm::none_of(cuda.targets, std::mem_fn(&TargetOption::names_targets))) {
    GPUCC_ASSIGN(job.targets, ParseArchsSetting(job.settings->archs));
    job.targets = WithoutAmdTargets(job.targets);
  }
  // A line with both CUDA and HIP sources may name both vendors' targets, so AMD's are dropped
  // here. If it names only AMD's, they are kept, so that they are reported as invalid for CUDA.
  const std::vector<TargetOption> own = WithoutAmdTargets(cuda.targets);
  llvm::append_range(job.targets, llvm::any_of(own, std::mem_fn(&TargetOption::names_targets))
                                      ? own
                                      : cuda.targets);
  return OkStatus();
}

Status ChooseCompiler(GpuJob& job, const Toolchain& toolchain) {
  if (job.language == GpuLanguage::kCuda) return ChooseCudaCompiler(job, toolchain);
  if (job.language == GpuLanguage::kSycl) {
    const Invocation& line = *job.invocation;
    if (!line.Has(GpuLanguage::kCuda) && !line.Has(GpuLanguage::kHip) &&
        AnyStartsWith(line.cuda.written, {"--offload-arch"})) {
      return Error("--offload-arch does not apply to SYCL",
                   {.hint = "choose its targets with -fsycl-targets="});
    }
    GPUCC_ASSIGN(const SyclToolkit toolkit, FindSyclToolkit(*job.settings));
    job.clang = toolkit.clang;
    return OkStatus();
  }
  GPUCC_ASSIGN(job.rocm, FindRocmToolkit(*job.settings));
  job.clang = job.rocm->clang;
  GPUCC_ASSIGN(job.amd_targets, AmdTargets(job.invocation->cuda.targets, job.settings->archs,
                                           [] { return NativeAmdTargets(); }));
  return OkStatus();
}

StatusOr<Mode> JobMode(const GpuJob& job) {
  const Invocation& invocation = *job.invocation;
  const Mode mode = invocation.mode;
  if (invocation.cuda.is_split() && (job.clang || mode != Mode::kObject)) {
    return Error(
        "--write-device-task, --device-result and --task-index work only with -c, for CUDA by "
        "nvcc");
  }
  if (mode >= Mode::kPreprocess) return mode;
  if (invocation.cuda.side == Side::kHost && !job.clang) {
    return Error("--cuda-host-only works only with -E or -M",
                 {.note = "with nvcc, the host code is made from the device compile's results"});
  }
  if (invocation.cuda.side == Side::kDevice && mode <= Mode::kAssembly) {
    return mode == Mode::kAssembly ? Mode::kPtx : Mode::kCubin;
  }
  return std::max(mode, Mode::kObject);
}

StringRef DefaultSuffix(const GpuJob& job) {
  if (job.language == GpuLanguage::kHip && IsDeviceOnly(job.mode))
    return job.mode == Mode::kPtx ? ".s" : ".hipfb";
  const std::map<Mode, StringRef> suffixes = {
      {Mode::kAssembly, ".s"}, {Mode::kFatbin, ".fatbin"},   {Mode::kCubin, ".cubin"},
      {Mode::kPtx, ".ptx"},    {Mode::kOptixIr, ".optixir"}, {Mode::kLtoIr, ".ltoir"}};
  return suffixes.contains(job.mode) ? suffixes.at(job.mode) : ".o";
}

// nvcc's -odir applies to the names that nvcc makes up, and to the depfile's target.
std::string InOutputDir(const GpuJob& job, const std::string& name) {
  const std::optional<NvccLine>& line = job.invocation->nvcc_line;
  return line && !line->output_dir.empty() ? Concat(line->output_dir, "/", name) : name;
}

void ChooseOutput(GpuJob& job) {
  const std::string& named = job.invocation->output;
  if (job.mode == Mode::kPreprocess) {
    job.output = named.empty() ? "-" : named;
  } else if (job.mode == Mode::kSyntaxOnly || job.mode == Mode::kDependencies) {
    job.output = "";
  } else if (!job.output_is_temporary) {
    job.output =
        named.empty() ? InOutputDir(job, Concat(Stem(job.source), DefaultSuffix(job))) : named;
  } else if (job.traits.needs_real_output) {
    // The compiler names side files after the object, less its suffix. This name makes them come
    // out as gcc's do when it compiles and links in one command: app-main.gcno for `main.cu -o
    // app`.
    job.output =
        Concat(named.empty() ? "a" : named, "-", Stem(job.source), ".gpucc", FileName(job.scratch));
  } else {
    job.output = job.scratch + "/linked.o";
  }
}

// Without -M options, gcc appends a rule to the file that one of two variables names, as in
// DEPENDENCIES_OUTPUT='FILE TARGET'.
void ReadDepfileVariables(GpuJob& job) {
  const std::string user_headers = GetEnv("DEPENDENCIES_OUTPUT");
  const std::string value = user_headers.empty() ? GetEnv("SUNPRO_DEPENDENCIES") : user_headers;
  if (value.empty() || job.clang) return;
  const auto [file, target] = StringRef(value).split(' ');
  job.depfile = {
      .wanted = true,
      .user_headers_only = !user_headers.empty(),
      .path = job.scratch + "/appended.d",
      .append_to = file.str(),
      .targets = {target.empty() ? QuoteForMake(Stem(job.source) + ".o") : target.str()}};
}

void ChooseDepfile(GpuJob& job) {
  const Invocation& invocation = *job.invocation;
  const std::string& named = invocation.output;
  DepfileOptions& depfile = job.depfile = invocation.depfile;
  if (!depfile.wanted) return ReadDepfileVariables(job);
  if (depfile.targets.empty()) {
    const bool names_target = !named.empty() && job.mode < Mode::kPreprocess;
    depfile.targets = {QuoteForMake(names_target ? named : Stem(job.source) + ".o")};
  }
  depfile.targets[0] = InOutputDir(job, depfile.targets[0]);
  // With nvcc's -M, -o wins over -MF.
  const bool only_depfile = job.mode == Mode::kDependencies;
  if (only_depfile && invocation.nvcc_line && !named.empty()) depfile.path = named;
  if (!depfile.path.empty()) return;
  if (only_depfile) {
    depfile.path = named.empty() ? "-" : named;
  } else if (named.empty()) {
    depfile.path =
        InOutputDir(job, Concat(job.output_is_temporary ? "a-" : "", Stem(job.source), ".d"));
  } else {
    depfile.path = WithExtension(named, ".d");
  }
}

// The host pass and each target's pass all read the source, but a pipe can be read only once. So a
// source that is not a regular file is copied to the scratch folder.
Status OpenSource(GpuJob& job) {
  if (job.source != "-") {
    const std::optional<FileStamp> stamp = StampOf(job.source);
    if (!stamp) return FileError("read", job.source, LastError());
    if (stamp->is_regular() && job.source != "/dev/stdin") return OkStatus();
  }
  GPUCC_ASSIGN(const std::string text, ReadFile(job.source));
  job.source = "-";
  job.stdin_path = job.scratch + "/stdin";
  return WriteFile(job.stdin_path, text);
}

}  // namespace

Words GpuJob::Outputs() const {
  Words paths;
  if (!output.empty()) paths.push_back(output);
  if (depfile.wanted) paths.push_back(depfile.path);
  if (mode <= Mode::kAssembly) {
    for (const std::string& suffix : traits.side_suffixes) {
      paths.push_back(WithExtension(output, suffix));
    }
  }
  return paths;
}

Status GpuJob::CheckCacheable() const {
  const CudaOptions& cuda = invocation->cuda;
  GPUCC_TRY(traits.CheckCacheable());
  for (const char* variable :
       {"CC_PRINT_OPTIONS", "CC_PRINT_HEADERS", "CC_PRINT_PROC_STAT", "CC_LOG_DIAGNOSTICS"}) {
    if (!GetEnv(variable).empty()) return Error(Concat(variable, " asks clang for a log"));
  }
  if (invocation->nvcc_line &&
      AnyStartsWith(invocation->nvcc_line->words, {"-ldir", "--libdevice-directory"})) {
    return Error("gpucc cannot follow --libdevice-directory");
  }
  if (cuda.is_split()) return Error("its targets are compiled apart");
  if (cuda.keep) return Error("--keep asks for the intermediate files");
  if (cuda.Has("--source-in-ptx")) return Error("--source-in-ptx reads the sources again");
  for (const std::string& word : cuda.clang_only) {
    if (word.starts_with("-Xoffload-linker") || llvm::any_of(Split(word, " ,"), NamesFile))
      return Error("an option may name a file", {word});
  }
  for (const NvccOption& option : cuda.nvcc) {
    const std::string word = option.value.value_or("");
    if (option.is_tool_word && (ContainsAny(word, {"/", "."}) || NamesFile(word)))
      return Error("an option may name a file", {word});
  }
  return OkStatus();
}

std::string GpuJob::Identity() const {
  return HashWords({AbsolutePath(source), WorkingDirectory(), invocation->output});
}

StatusOr<GpuJob> MakeGpuJob(const Invocation& invocation, const Argument& source,
                            const Settings& settings, const Toolchain& toolchain,
                            const std::string& scratch) {
  if (invocation.is_32_bit()) {
    return Error(Concat(NameOf(source.gpu_language), " has no 32-bit mode"),
                 {.hint = "remove -m32 or -mx32"});
  }
  GpuJob job{&invocation, &settings, toolchain.host, {}, source.words[0]};
  job.language = source.gpu_language;
  GPUCC_TRY(ChooseCompiler(job, toolchain));
  job.scratch = scratch;
  UnsetDepfileVariables(job.host.environment);
  if (settings.cache && !job.clang) job.host_wrapper = WrapperCommands(job.host);
  GPUCC_TRY(CreateDirectories(scratch));
  GPUCC_TRY(OpenSource(job));
  GPUCC_ASSIGN(job.mode, JobMode(job));
  job.output_is_temporary = invocation.mode < Mode::kObject && job.mode == Mode::kObject;
  Words options = job.host.words;
  if (job.clang) Append(options, invocation.cuda.clang_only);
  for (const Argument& argument : invocation.arguments) {
    const bool passes_on =
        argument.kind == Argument::kMacro && StartsWithAny(argument.words[0], {"-Wp,", "-X"});
    if (argument.kind == Argument::kGeneral || passes_on) Append(options, argument.words);
  }
  if (!job.clang && !job.toolkit.script_command.empty())
    Append(options, ArrayRef(job.toolkit.script_command).drop_front());
  job.traits = TraitsOf(options);
  ChooseOutput(job);
  ChooseDepfile(job);
  for (const std::string& path : {invocation.output, job.output, job.depfile.path}) {
    if (IsRegularFile(path) && IsSameFile(path, job.source)) {
      return Error(Concat("the output '", path, "' is the source itself"),
                   {.hint = "give the output another name"});
    }
  }
  job.id_parts = IdPartsOf(job);
  if (job.clang) {
    GPUCC_ASSIGN(job.module_id, ClangModuleId(job));
  }
  return job;
}

}  // namespace gpucc
