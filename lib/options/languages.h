// Which language an input is in.
#pragma once

#include "lib/options/invocation.h"

namespace gpucc {

// What else on a line decides the language of its C++ sources.
struct LineLanguage {
  bool nvcc_targets = false;  // -arch or -gencode, which make C++ CUDA.
  bool sycl = false;
  bool cxx_driver = false;
};

// Decides whether the input is GPU source, host source or for the linker. `language` is the -x in
// force, or empty.
Argument ClassifyInput(const std::string& path, StringRef language, LineLanguage line);

bool IsCudaLanguage(StringRef language);
bool IsHipLanguage(StringRef language);
// Whether a file name looks like any input that a compiler takes.
bool HasInputSuffix(StringRef path);
// Whether a host source is C to gcc.
bool IsC(const Argument& source);
// Whether a host source goes through the preprocessor.
bool IsPreprocessed(const Argument& source);
// Whether a host source gives a precompiled header, and so nothing to link.
bool IsHeader(const Argument& source);

}  // namespace gpucc
