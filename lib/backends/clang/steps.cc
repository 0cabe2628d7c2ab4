#include "lib/backends/clang/steps.h"

#include "lib/action/builtin.h"
#include "lib/formats/elf.h"
#include "lib/formats/ptx.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"

namespace gpucc {
namespace {

constexpr StringRef kPlaceholder = "\177gpucc puts the fat binary here";

Status InterpretMessages(BuiltinCall& call) {
  ProcessResult& result = call.result;
  // clang only warns about __managed__, but the program would be wrong: the host would read its own
  // copy of the variable, and never see what kernels wrote.
  if (StringRef(result.err).contains("'managed' attribute ignored")) {
    return Error("clang has no __managed__ variables for CUDA",
                 {.hint = "use cudaMallocManaged, or --gpucc-cuda-compiler=nvcc"});
  }
  if (!result.ok() &&
      StringRef(result.err).contains("'texture_fetch_functions.h' file not found")) {
    result.err.clear();
    return Error(
        "this clang is too old for this CUDA toolkit",
        {"CUDA 13 needs clang 21 or later",
         "name a newer clang with --gpucc-cuda-compiler=PATH, or point --cuda-path at CUDA 12"});
  }
  // Drops clang's last line, "2 warnings generated": each pass would count the same warnings again.
  const size_t last_line = StringRef(result.err).rtrim('\n').rfind('\n') + 1;
  const StringRef count = StringRef(result.err).substr(last_line);
  if (!count.empty() && llvm::isDigit(count[0]) && count.contains(" generated"))
    result.err.resize(last_line);
  return OkStatus();
}
const Builtin kInterpret("interpret clang", InterpretMessages, Builtin::kReadsResult);

Status FixPtxTimes(BuiltinCall& call) {
  return EditFile(call.outputs[0], [](StringRef ptx) { return FixPtxFiles(ptx, &StringRef::str); });
}
const Builtin kFixPtxTimes("fix PTX times", FixPtxTimes);

// clang names a relocatable module after its source's path as written, so a/k.cu and b/k.cu clash
// when each is compiled in its own folder.
Status RenameModule(BuiltinCall& call) {
  const std::string& path = call.outputs[0];
  if (!IsRegularFile(path)) return OkStatus();
  GPUCC_ASSIGN(const std::string object, ReadFile(path));
  const Words ids = ModuleIdEntries(object);
  if (ids.size() != 1 || !ids[0].starts_with("__nv_")) return OkStatus();
  return WriteFile(
      path,
      ReplaceAll(object, ids[0], ("__nv_" + HashText(call.arguments[0])).substr(0, ids[0].size())));
}
const Builtin kRenameModule("rename module", RenameModule);

// The argument names the section that holds the placeholder.
Status ReplacePlaceholder(BuiltinCall& call) {
  const std::string& section = call.arguments[0];
  GPUCC_ASSIGN(std::string object, ReadFile(call.inputs[0]));
  GPUCC_ASSIGN(const auto fatbin, MapFile(call.inputs[1]));
  const StringRef found = SectionContents(object, section);
  // clang leaves the section out if the source has no kernel or GPU variable to register.
  if (!found.empty() && found.rtrim('\0') != kPlaceholder)
    return Error(Concat("the host object has more than the GPU code in its section ", section));
  if (!found.empty()) {
    ReplaceSection(object, section, fatbin->getBuffer());
  } else if (StringRef(object).contains(kPlaceholder)) {
    return Error("this clang keeps the GPU code in a section that gpucc does not know");
  }
  return WriteFile(call.outputs[0], object);
}
const Builtin kReplacePlaceholder("replace placeholder", ReplacePlaceholder);

void CompleteCompiler(const ClangCommand& command, const GpuJob& job, Step& step) {
  const bool preprocesses = llvm::is_contained(command.argv, "-E");
  step.name = command.target == "host" ? "host compile" : "clang";
  if (preprocesses) step.name = "preprocess";
  if (step.name == "host compile") step.target = "";
  // The memory is about what a source with a header library takes.
  step.hints = {
      .cost = 8, .memory = 300 << 20, .is_front_end = true, .rare_macro = "__CUDA_ARCH_LIST__"};
  Action& action = step.action;
  action.command.response_from = 2;
  action.command.stdin_path = job.stdin_path;
  action.filters = {kInterpret.With()};
  Words& argv = action.command.argv;
  for (size_t i = 1; i < argv.size(); ++i) {
    if (IsOneOf(argv[i - 1], {"-mlink-builtin-bitcode", "-mlink-bitcode-file"}))
      action.tools.push_back(argv[i]);
    // The driver makes this prefix random, so objects and cache keys would differ in every run.
    if (argv[i].starts_with("-fsycl-unique-prefix="))
      argv[i] = "-fsycl-unique-prefix=uid" + job.module_id;
  }
  if (command.outputs.empty() || preprocesses) return;
  if (command.outputs[0].ends_with(".ptx")) {
    action.filters.push_back(kFixPtxTimes.With());
  } else if (job.language == GpuLanguage::kCuda && job.invocation->cuda.relocatable) {
    action.filters.push_back(kRenameModule.With(job.module_id));
  }
}

StringRef FatbinSection(const GpuJob& job) {
  if (job.language == GpuLanguage::kHip) return ".hip_fatbin";
  return CudaFatbinSection(job.invocation->cuda.relocatable);
}

}  // namespace

Step ClangStep(const ClangCommand& command, const GpuJob& job) {
  Step step{command.Program(),
            command.target,
            {{command.argv, {{"TMPDIR", job.scratch}}}, command.inputs, command.outputs},
            {.cost = 0.1}};
  const bool is_nvidias = command.IsPtxas() || command.IsFatbinary();
  if (!is_nvidias) step.action.tools = ClangLibraries(command.argv[0]);
  if (command.IsCompiler()) CompleteCompiler(command, job, step);
  if (command.IsPtxas()) step.hints = {.cost = 3, .memory_per_input_byte = 100};
  step.hints.cacheable = command.IsFrontEnd() || is_nvidias ||
                         StartsWithAny(step.name, {"lld", "ld.lld", "clang-offload-bundler"});
  return step;
}

StatusOr<std::optional<Step>> EmbedFatbinLater(ClangCommand& last, const GpuJob& job) {
  const std::string fatbin = last.ValueOf("-fcuda-include-gpubinary");
  // A sanitizer would record the placeholder's size, and bitcode has no sections.
  if (fatbin.empty() || job.traits.needs_real_output ||
      !llvm::is_contained(last.argv, "-emit-obj") ||
      AnyStartsWith(last.argv, {"-fsanitize=", "-flto", "-fembed-", "-ffat-lto"})) {
    return std::nullopt;
  }
  const std::string placeholder = job.scratch + "/placeholder";
  const std::string host_object = job.scratch + "/host.o";
  const std::string output = last.outputs[0];
  GPUCC_TRY(WriteFile(placeholder, kPlaceholder));
  last.Rename(fatbin, placeholder);
  last.Rename(output, host_object);
  std::erase(last.inputs, placeholder);
  Step step =
      kReplacePlaceholder.MakeStep({host_object, fatbin}, {output}, FatbinSection(job).str());
  step.name = "insert fatbin";
  return step;
}

}  // namespace gpucc
