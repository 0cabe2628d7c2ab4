#include "lib/backends/clang/steps.h"

#include "lib/backends/elf.h"
#include "lib/backends/link/object_scan.h"
#include "lib/backends/ptx.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

constexpr StringRef kPlaceholder = "\177gpucc puts the fat binary here";

Status InterpretMessages(ProcessResult& result) {
  // The host would see a copy of its own, and never what the kernels wrote.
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
  // Each pass would count the same warnings again.
  const size_t last_line = StringRef(result.err).rtrim('\n').rfind('\n') + 1;
  const StringRef count = StringRef(result.err).substr(last_line);
  if (!count.empty() && llvm::isDigit(count[0]) && count.contains(" generated"))
    result.err.resize(last_line);
  return OkStatus();
}

// clang names a relocatable module after its source's path as written, so a/k.cu and b/k.cu clash
// when each is compiled in its own folder.
Status RenameModule(const std::string& path, const std::string& module_id) {
  if (!IsRegularFile(path)) return OkStatus();
  GPUCC_ASSIGN(const std::string object, ReadFile(path));
  const Words ids = ModuleIdEntries(object);
  if (ids.size() != 1 || !ids[0].starts_with("__nv_")) return OkStatus();
  return WriteFile(
      path, ReplaceAll(object, ids[0], ("__nv_" + HashText(module_id)).substr(0, ids[0].size())));
}

void CompleteCompiler(const ClangCommand& command, const GpuJob& job, Step& step) {
  const bool preprocesses = llvm::is_contained(command.argv, "-E");
  step.name = command.target == "host" ? "host compile" : "clang";
  if (preprocesses) step.name = "preprocess";
  if (step.name == "host compile") step.target = "";
  step.command.response_from = 2;
  step.command.stdin_path = job.stdin_path;
  step.interpret = InterpretMessages;
  step.is_front_end = true;
  step.cost = 8;
  step.memory = uint64_t{300} << 20;  // About what a source with a header library takes.
  step.rare_macro = "__CUDA_ARCH_LIST__";
  Words& argv = step.command.argv;
  for (size_t i = 1; i < argv.size(); ++i) {
    if (IsOneOf(argv[i - 1], {"-mlink-builtin-bitcode", "-mlink-bitcode-file"}))
      step.tools.push_back(argv[i]);
    // It is random otherwise.
    if (argv[i].starts_with("-fsycl-unique-prefix="))
      argv[i] = "-fsycl-unique-prefix=uid" + job.module_id;
  }
  if (command.outputs.empty() || preprocesses) return;
  const std::string& output = command.outputs[0];
  if (output.ends_with(".ptx")) {
    step.finish = [=]() -> Status {
      GPUCC_ASSIGN(const std::string ptx, ReadFile(output));
      return WriteFile(output, FixPtxFiles(ptx, [](StringRef path) { return path.str(); }));
    };
  } else if (job.language == GpuLanguage::kCuda && job.invocation->cuda.relocatable) {
    step.finish = [=, id = job.module_id] { return RenameModule(output, id); };
  }
}

StringRef FatbinSection(const GpuJob& job) {
  if (job.language == GpuLanguage::kHip) return ".hip_fatbin";
  return CudaFatbinSection(job.invocation->cuda.relocatable);
}

}  // namespace

Step ClangStep(const ClangCommand& command, const GpuJob& job) {
  Step step{.name = command.Program(),
            .target = command.target,
            .command = {command.argv, {{"TMPDIR", job.scratch}}},
            .inputs = command.inputs,
            .outputs = command.outputs,
            .cost = 0.1};
  const bool is_nvidias = command.IsPtxas() || command.IsFatbinary();
  if (!is_nvidias) step.tools = ClangLibraries(command.argv[0]);
  if (command.IsCompiler()) {
    CompleteCompiler(command, job, step);
  } else if (command.IsPtxas()) {
    step.cost = 3;
    step.memory_per_input_byte = 100;
  }
  step.cacheable = command.IsFrontEnd() || is_nvidias ||
                   StartsWithAny(step.name, {"lld", "ld.lld", "clang-offload-bundler"});
  return step;
}

StatusOr<std::optional<Step>> EmbedFatbinLater(ClangCommand& last, const GpuJob& job) {
  const std::string fatbin = last.ValueOf("-fcuda-include-gpubinary");
  // A sanitizer would record the placeholder's size, and bitcode has no sections.
  if (fatbin.empty() || job.traits.needs_real_output ||
      !llvm::is_contained(last.argv, "-emit-obj") || llvm::any_of(last.argv, [](StringRef word) {
        return StartsWithAny(word, {"-fsanitize=", "-flto", "-fembed-", "-ffat-lto"});
      })) {
    return std::nullopt;
  }
  const std::string placeholder = job.scratch + "/placeholder";
  const std::string host_object = job.scratch + "/host.o";
  const std::string output = last.outputs[0];
  GPUCC_TRY(WriteFile(placeholder, kPlaceholder));
  last.Rename(fatbin, placeholder);
  last.Rename(output, host_object);
  std::erase(last.inputs, placeholder);
  return InternalStep(
      "insert fatbin", {host_object, fatbin}, {output},
      [=, section = FatbinSection(job)]() -> Status {
        GPUCC_ASSIGN(std::string object, ReadFile(host_object));
        GPUCC_ASSIGN(const auto contents, MapFile(fatbin));
        const StringRef found = SectionContents(object, section);
        // clang leaves the section out if the source has no kernel or GPU variable to register.
        if (!found.empty() && found.rtrim('\0') != kPlaceholder) {
          return Error(
              Concat("the host object has more than the GPU code in its section ", section));
        }
        if (!found.empty()) {
          ReplaceSection(object, section, contents->getBuffer());
        } else if (StringRef(object).contains(kPlaceholder)) {
          return Error("this clang keeps the GPU code in a section that gpucc does not know");
        }
        return WriteFile(output, object);
      });
}

}  // namespace gpucc
