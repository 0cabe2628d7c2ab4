// The versions of the tools that were found, and whether they fit together.
#pragma once

#include <string>
#include <vector>

#include "lib/options/targets.h"
#include "lib/toolkit/cuda_toolkit.h"
#include "lib/toolkit/rocm_toolkit.h"

namespace gpucc {

// The text of the first error in a compiler's messages.
std::string FirstError(StringRef messages);

// One part of a version such as "13.0.88", counted from zero. A missing part is zero.
int VersionPart(StringRef version, size_t index);

// The numbers that `text` #defines for the names, joined with dots. Empty if one is missing.
std::string VersionFromMacros(StringRef text, std::initializer_list<StringRef> names);

struct CompilerIdentity {
  std::string family;  // "gcc" or "clang".
  std::string version;
};
// `compiler` is a command with no input yet.
StatusOr<CompilerIdentity> IdentifyCompiler(Command compiler);

// Fails if the toolkit is too old for gpucc.
StatusOr<std::string> UsableCudaVersion(const CudaToolkit& toolkit);

Status CheckClangFitsCuda(const CompilerIdentity& clang, StringRef cuda_version);

// The CUDA targets of an `archs` setting, or the toolkit's default. Fails on one that it lacks.
StatusOr<std::vector<Target>> CheckedCudaTargets(StringRef archs, const CudaToolkit& toolkit,
                                                 const std::string& host_program);

// Such as "sm_80,sm_90,compute_90", which the `archs` setting reads back as the same targets.
std::string ArchsText(ArrayRef<Target> targets);

// Whether ROCm's compiler knows the targets and has device libraries for them.
Status CheckAmdTargets(ArrayRef<std::string> targets, const RocmToolkit& toolkit);

}  // namespace gpucc
