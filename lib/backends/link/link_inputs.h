// Follows a link line to the files that the linker will read, and scans them.
#pragma once

#include <map>
#include <string>

#include "lib/backends/link/object_scan.h"
#include "lib/options/invocation.h"
#include "lib/toolkit/cuda_toolkit.h"

namespace gpucc {

struct LinkInputs {
  LinkNeeds needs;
  bool names_static_runtime = false;
  bool is_partial = false;   // The linker is given -r.
  bool has_unknown = false;  // A library that only the linker can find.
  // The toolkit's libraries that the linker would not find by itself, by what follows -l.
  std::map<std::string, std::string> toolkit_libraries;
};

// `toolkit` may be null.
LinkInputs ReadLinkInputs(const Invocation& invocation, const CudaToolkit* toolkit);

}  // namespace gpucc
