// Which language an input is in.
#pragma once

#include "lib/options/invocation.h"

namespace gpucc {

// Decides whether the input is CUDA source, host source or for the linker. `language` is the -x in
// force, or empty. `nvcc_targets` says that the line has -arch or -gencode, which makes C++ CUDA.
StatusOr<Argument> ClassifyInput(const std::string& path, StringRef language, bool nvcc_targets,
                                 bool cxx_driver);

bool IsCudaLanguage(StringRef language);
// Whether a file name looks like any input that a compiler takes.
bool HasInputSuffix(StringRef path);
// Whether a host source is C to gcc.
bool IsC(const Argument& source);
// Whether a host source goes through the preprocessor.
bool IsPreprocessed(const Argument& source);
// Whether a host source gives a precompiled header, and so nothing to link.
bool IsHeader(const Argument& source);

Status UnsupportedGpuLanguage(StringRef language, StringRef cause);

}  // namespace gpucc
