// The headers that may be pruned: the CUDA toolkit's, CUTLASS's, libstdc++'s and glibc's.
//
// Other headers can rely on the side effects of instantiating a template. They often share a folder
// with these, so a folder alone proves nothing.
#pragma once

#include "lib/support/text.h"

namespace gpucc::prune {

class VettedHeaders {
 public:
  // The toolkit's are those beside the cuda_runtime.h that nvcc has included first in `text`.
  // CUTLASS's are known by a header that all its others include, since version 3.
  explicit VettedHeaders(StringRef text);

  bool operator()(StringRef file, bool is_system_header) const;

 private:
  std::string source_;
  Words toolkit_;
  Words cutlass_;
};

}  // namespace gpucc::prune
