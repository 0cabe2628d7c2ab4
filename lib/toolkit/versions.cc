#include "lib/toolkit/versions.h"

#include "lib/options/amd_targets.h"
#include "lib/support/temp_dir.h"
#include "lib/toolkit/cuda_queries.h"
#include "llvm/Support/Regex.h"

namespace gpucc {
namespace {

constexpr int kOldestCuda = 12;
// Older ones include headers that CUDA 13 no longer has.
constexpr int kOldestClangForCuda13 = 21;

Status CheckCudaArch(const Arch& arch, ArrayRef<Arch> supported, const CudaToolkit& toolkit) {
  const int oldest_with_suffix = arch.suffix == "f" ? 100 : 90;
  if (llvm::any_of(supported, [&](const Arch& other) { return other.number == arch.number; }) &&
      (arch.suffix.empty() || arch.number >= oldest_with_suffix)) {
    return OkStatus();
  }
  const auto names = llvm::map_range(supported, [](auto& a) { return "sm_" + a.ToString(); });
  return Error(Concat("'", toolkit.nvcc, "' cannot compile for sm_", arch.ToString()),
               {Concat("this toolkit supports ", llvm::join(names, ", ")),
                "choose one of those, or point cuda-path at another CUDA version"});
}

}  // namespace

std::string FirstError(StringRef messages) {
  return messages.split("error: ").second.split('\n').first.str();
}

int VersionPart(StringRef version, size_t index) {
  const Words parts = Split(version, ".");
  int number = 0;
  return index < parts.size() && llvm::to_integer(parts[index], number, 10) ? number : 0;
}

std::string VersionFromMacros(StringRef text, std::initializer_list<StringRef> names) {
  Words parts;
  for (const StringRef name : names) {
    llvm::SmallVector<StringRef> groups(2);
    llvm::Regex(Concat("define[ \t]+", name, "[ \t]+([0-9]+)")).match(text, &groups);
    parts.emplace_back(groups[1]);
    if (parts.back().empty()) return "";
  }
  return llvm::join(parts, ".");
}

StatusOr<CompilerIdentity> IdentifyCompiler(Command compiler) {
  Append(compiler.argv, {"-E", "-dM", "-x", "c++", "/dev/null"});
  compiler.stdin_path = "/dev/null";
  GPUCC_ASSIGN(const ProcessResult result, RunProcess(compiler));
  const std::string clang =
      VersionFromMacros(result.out, {"__clang_major__", "__clang_minor__", "__clang_patchlevel__"});
  const std::string gcc =
      VersionFromMacros(result.out, {"__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"});
  if (result.ok() && !clang.empty()) return CompilerIdentity{"clang", clang};
  if (result.ok() && !gcc.empty()) return CompilerIdentity{"gcc", gcc};
  return Error(Concat("'", compiler.argv[0], "' is not a working C++ compiler"),
               {FirstError(result.err), "name a gcc or clang that can compile C++"});
}

StatusOr<std::string> UsableCudaVersion(const CudaToolkit& toolkit) {
  GPUCC_ASSIGN(std::string version, CudaVersion(toolkit));
  if (VersionPart(version, 0) >= kOldestCuda) return version;
  return Error(Concat("'", toolkit.nvcc, "' is CUDA ", version, ", which is too old"),
               {.hint = Concat("point cuda-path at CUDA ", kOldestCuda, " or later")});
}

Status CheckClangFitsCuda(const CompilerIdentity& clang, StringRef cuda_version) {
  if (clang.family == "clang" && (VersionPart(cuda_version, 0) < 13 ||
                                  VersionPart(clang.version, 0) >= kOldestClangForCuda13)) {
    return OkStatus();
  }
  return Error(Concat(clang.family, " ", clang.version, " cannot compile with CUDA ", cuda_version),
               {.hint = Concat("set cuda-compiler to nvcc, or to clang ", kOldestClangForCuda13,
                               " or later")});
}

StatusOr<std::vector<Target>> CheckedCudaTargets(StringRef archs, const CudaToolkit& toolkit,
                                                 const std::string& host_program) {
  GPUCC_ASSIGN(const std::vector<TargetOption> options, ParseArchsSetting(archs));
  GPUCC_ASSIGN(const std::vector<Arch> supported, SupportedArchs(toolkit));
  const ArchQuery query = ArchQueryFor(toolkit, host_program);
  GPUCC_ASSIGN(std::vector<Target> targets, CudaTargets(WithoutAmdTargets(options), query));
  for (const Target& target : targets) GPUCC_TRY(CheckCudaArch(target.arch, supported, toolkit));
  return targets;
}

std::string ArchsText(ArrayRef<Target> targets) {
  return llvm::join(llvm::map_range(targets, std::mem_fn(&Target::Name)), ",");
}

Status CheckAmdTargets(ArrayRef<std::string> targets, const RocmToolkit& toolkit) {
  Command command = toolkit.clang.CommandFor({"-###", "-c", "-x", "hip", "/dev/null"});
  for (const std::string& target : targets) command.argv.push_back("--offload-arch=" + target);
  // clang leaves a folder behind for each target, even though it runs nothing.
  GPUCC_ASSIGN(const TempDir scratch, TempDir::Create());
  command.environment["TMPDIR"] = scratch.path();
  GPUCC_ASSIGN(const ProcessResult result, RunProcess(command));
  // Up to clang 16, -### exits with 0 after an error.
  const std::string error = FirstError(result.err);
  if (result.ok() && error.empty()) return OkStatus();
  return Error(Concat("'", toolkit.clang.path, "' cannot compile for ", llvm::join(targets, ",")),
               {error, "name targets that this ROCm has device libraries for, such as gfx90a"});
}

}  // namespace gpucc
