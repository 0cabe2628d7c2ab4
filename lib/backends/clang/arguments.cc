#include "lib/backends/clang/arguments.h"

#include "lib/backends/clang/nvcc_options.h"
#include "lib/support/paths.h"
#include "lib/toolkit/cuda_queries.h"

namespace gpucc {
namespace {

// Whether the option affects only generated code. Under nvcc, -Xcompiler's options never reach the
// GPU code, so these are given to clang's host pass alone. Any other option may affect types or
// macros, on which host and device must agree, and so goes to both.
bool ShapesOnlyCode(StringRef option) {
  return StartsWithAny(option,
                       {"-O", "-g", "-ffast-math", "-fno-fast-math", "-ffp-", "-funsafe-math",
                        "-ffinite-math", "-fassociative-math", "-freciprocal-math",
                        "-fno-signed-zeros", "-fno-inline", "-fno-unroll"}) &&
         !option.starts_with("-gcc-");
}

Words UserWords(const GpuJob& job) {
  // Options in the host-compiler setting may choose the ABI, which all objects must share.
  Words words = ArrayRef(job.host.words)
                    .drop_until([](StringRef word) { return word.starts_with("-"); })
                    .vec();
  for (const Argument& argument : job.invocation->arguments) {
    if (!llvm::is_contained({Argument::kGeneral, Argument::kMacro, Argument::kForcedInclude,
                             Argument::kIncludePath},
                            argument.kind) ||
        (argument.cuda_only && job.language != GpuLanguage::kCuda)) {
      continue;
    }
    // gcc needs to be told not to respell headers, and clang never does.
    if (argument.words[0] == "-fno-canonical-system-headers") continue;
    if (argument.words[0] == "-emit-llvm") continue;  // FitToMode applies it.
    if (argument.address == Argument::kByXarchHost ||
        (argument.address == Argument::kByXcompiler && ShapesOnlyCode(argument.words[0])))
      words.emplace_back("-Xarch_host");
    Append(words, argument.words);
  }
  return words;
}

Status AddCudaWords(const GpuJob& job, ClangArguments& arguments) {
  GPUCC_ASSIGN(arguments.cuda_targets,
               CudaTargets(job.targets, ArchQueryFor(job.toolkit, job.host.words[0])));
  for (const Target& target : arguments.cuda_targets) {
    if (target.code == CodeKind::kLto) {
      return Error(Concat("clang cannot make lto_", target.arch.ToString(), " code"),
                   {.hint = "use --gpucc-cuda-compiler=nvcc"});
    }
    arguments.words.push_back("--cuda-gpu-arch=sm_" + target.source_arch.ToString());
  }
  // clang's driver passes -fgpu-default-stream on only for HIP. Without it, launches would stay on
  // the legacy stream while the runtime's other calls use the per-thread one.
  bool per_thread = false;
  for (const Argument& argument : job.invocation->arguments) {
    const std::string text =
        argument.kind == Argument::kMacro ? llvm::join(argument.words, "") : "";
    if (StringRef(text).substr(2).starts_with("CUDA_API_PER_THREAD_DEFAULT_STREAM"))
      per_thread = text.starts_with("-D");
  }
  if (per_thread) Append(arguments.words, {"-Xclang", "-fgpu-default-stream=per-thread"});
  // On its own, clang searches the toolkit's headers last, so another toolkit's could win, and it
  // does not search CCCL's folder at all.
  for (const std::string& folder : job.toolkit.include_dirs)
    Append(arguments.words, {"-isystem", folder});
  return OkStatus();
}

// Whether the link could use an object that holds LLVM bitcode.
bool CanUseLto(const GpuJob& job) {
  return job.language != GpuLanguage::kSycl && !job.invocation->cuda.relocatable &&
         llvm::any_of(job.host.words,
                      [](StringRef word) { return StringRef(FileName(word)).contains("clang"); });
}

}  // namespace

StatusOr<ClangArguments> MakeClangArguments(const GpuJob& job) {
  const CudaOptions& cuda = job.invocation->cuda;
  if (cuda.lto) {
    return Error(
        Concat("link-time optimisation of ", NameOf(job.language), " device code needs nvcc"),
        {.hint = "remove -dlto or -foffload-lto"});
  }
  if (job.invocation->HasFlag("-emit-llvm") && job.mode != Mode::kPtx) {
    return Error(
        Concat("-emit-llvm applies only to the GPU side of ", NameOf(job.language), " code"),
        {.hint = "add -S --cuda-device-only"});
  }
  const Words user_words = UserWords(job);
  // A line that is meant for gcc may name warnings and link options that clang has no use for.
  ClangArguments arguments{{"-Qunused-arguments", "-Wno-unknown-warning-option"}};
  Words& words = arguments.words;
  // DPC++ makes position-dependent code by default, which the host compiler's link may not take.
  if (job.language == GpuLanguage::kSycl) words.emplace_back("-fPIE");
  if (job.rocm) Append(words, HipccDefaults(*job.rocm, ConcatWords({user_words, cuda.clang_only})));
  Append(words, user_words);
  GPUCC_ASSIGN(const Words translated, TranslateNvccOptions(cuda, job.language));
  Append(words, translated);
  Append(words, WithoutHipccOptions(cuda.clang_only));
  if (job.traits.lto && job.mode == Mode::kObject && !CanUseLto(job)) {
    words.emplace_back("-fno-lto");
    arguments.warnings = Concat("gpucc: warning: compiling '", job.source,
                                "' without -flto: the link could not read clang's LTO object\n");
  }

  if (job.language == GpuLanguage::kSycl) {
    Append(words, {"-c", "-x", "c++", job.source});
    return arguments;
  }
  if (job.language == GpuLanguage::kCuda) GPUCC_TRY(AddCudaWords(job, arguments));
  for (const std::string& target : job.amd_targets) words.push_back("--offload-arch=" + target);
  if (cuda.relocatable) words.emplace_back("-fgpu-rdc");
  if (cuda.side == Side::kHost && job.mode < Mode::kSyntaxOnly)
    words.emplace_back("--cuda-host-only");
  // Only clang's own link finds the kernels in an object from its new offloading driver.
  const int version = ClangMajorVersion(job.clang->path);
  if (version == 0 || version >= 15) words.emplace_back("--no-offload-new-driver");
  if (llvm::none_of(words, [](StringRef word) { return word.contains("-cuid="); })) {
    words.push_back("-cuid=" + job.module_id);
  }
  Append(words, {"-c", "-x", job.language == GpuLanguage::kHip ? "hip" : "cuda", job.source});
  return arguments;
}

}  // namespace gpucc
