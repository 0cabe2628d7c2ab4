// GPU targets, in the spellings of clang, nvcc, CMake and PyTorch.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lib/support/status.h"

namespace gpucc {

// A CUDA architecture: 80, 90a, 100f.
struct Arch {
  int number = 0;
  std::string suffix;

  auto operator<=>(const Arch&) const = default;
  std::string ToString() const { return Concat(number, suffix); }
};
// Reads "sm_90a", "compute_90a", "lto_90a" or "90a".
std::optional<Arch> ParseArch(StringRef text);

enum class CodeKind { kMachine, kPtx, kLto };

// One image in a fat binary: `code` for `arch`, compiled from the source as seen by `source_arch`.
struct Target {
  Arch source_arch;
  Arch arch;
  CodeKind code = CodeKind::kMachine;

  bool operator==(const Target&) const = default;
  std::string Name() const;  // "sm_80", "compute_80" or "lto_80".
  std::string ToGencode() const;
};

// One option that adds or removes targets.
struct TargetOption {
  enum Kind { kAdd, kRemove, kAddPtx, kRemovePtx, kNvccArch, kNvccCode, kNvccGencode };
  Kind kind;
  std::string value;

  bool is_nvcc_spelling() const { return kind >= kNvccArch; }
  // Whether the option chooses targets itself, and so replaces the `archs` setting and the
  // toolkit's default. The others, such as --no-cuda-gpu-arch, only adjust that choice.
  bool names_targets() const {
    return kind == kAdd || is_nvcc_spelling() || (kind == kAddPtx && value != "all");
  }
};

// The `archs` setting, as the options that mean the same.
StatusOr<std::vector<TargetOption>> ParseArchsSetting(StringRef text);

// Gives the architectures that "native" (the GPUs here), "all" or "default" (the toolkit's) stands
// for.
using ArchQuery = std::function<StatusOr<std::vector<Arch>>(StringRef name)>;

// The targets, with the toolkit's default filled in.
StatusOr<std::vector<Target>> CudaTargets(ArrayRef<TargetOption> options, const ArchQuery& query);

// nvcc's options for the targets; none if the toolkit's default applies. `lto` asks for LTO code
// in place of machine code.
StatusOr<Words> NvccTargetFlags(ArrayRef<TargetOption> options, bool lto, const ArchQuery& query);

}  // namespace gpucc
