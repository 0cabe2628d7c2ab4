// The processor that a link or a file is for, so that a cross link gets no library of this machine.
#pragma once

#include <optional>
#include <string>

#include "lib/toolkit/cuda_toolkit.h"

namespace gpucc {

// The 64-bit Linux systems that CUDA runs on, and everything else.
enum class Platform { kX86, kArm, kPower, kOther };

Platform OwnPlatform();
// `triple` is as in "aarch64-linux-gnu".
Platform PlatformOfTriple(StringRef triple);
// Of an ELF file, or of the first one in an archive. Nothing for any other file.
std::optional<Platform> PlatformOfFile(const std::string& path);

// `toolkit` with its libraries for `platform`, which NVIDIA's cross packages put under "targets".
StatusOr<CudaToolkit> ToolkitFor(Platform platform, const StatusOr<CudaToolkit>& toolkit);

}  // namespace gpucc
