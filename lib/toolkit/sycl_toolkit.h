// Finding a SYCL implementation: DPC++, or the headers of triSYCL.
#pragma once

#include <string>

#include "lib/options/invocation.h"
#include "lib/toolkit/clang_compiler.h"

namespace gpucc {

struct SyclToolkit {
  ClangCompiler clang;
  std::string library_dir;  // Holds libsycl.so. Empty if that was not found.
};

// Whether SYCL is left to the host compiler and the headers in `settings.trisycl_path`.
bool UsesTriSycl(const Settings& settings);
Status CheckTriSycl(const Settings& settings);
// triSYCL is a plain C++ library: turns the SYCL sources into host sources that find it in
// `folder`.
void UseHeaderOnlySycl(Invocation& invocation, const std::string& folder);

// DPC++. Starts no process.
StatusOr<SyclToolkit> FindSyclToolkit(const Settings& settings);

}  // namespace gpucc
