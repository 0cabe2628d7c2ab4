// Whether nvcc accepts a host compiler, and which installed one it would accept instead.
//
// The limits are not copied here. A toolkit keeps them in crt/host_config.h, which stops the
// preprocessor with an #error.
#pragma once

#include <optional>
#include <string>

#include "lib/toolkit/cuda_toolkit.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {

// If a compiler's `messages` have that #error: the same in gpucc's words, as yet with no hint.
Status CheckForHostRejection(StringRef messages, ArrayRef<std::string> host_words);
bool IsHostRejection(const Status& status);

// Runs the host compiler's preprocessor on the header. A failure is for CheckForHostRejection.
StatusOr<ProcessResult> PreprocessHostConfig(const HostCompiler& host, const CudaToolkit& toolkit);

struct AcceptedHost {
  std::string path;  // Of its C++ driver.
  std::string name;  // Such as "gcc 12.2.0".
};
// An installed compiler for the same processor as `rejected`, with which nvcc compiles an empty
// source. It prefers the same family, then the newest major version, then the first on PATH. This
// takes a second or more.
std::optional<AcceptedHost> FindAcceptedHost(const HostCompiler& rejected,
                                             const CudaToolkit& toolkit);

// For `gpucc doctor` and `gpucc configure`, whose remedy is the host-compiler setting.
Status CheckHostFitsNvcc(const HostCompiler& host, const CudaToolkit& toolkit);

}  // namespace gpucc
