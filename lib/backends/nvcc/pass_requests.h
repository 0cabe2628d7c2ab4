// Puts nvcc's preprocessing commands into the terms of gpucc's own preprocessor.
#pragma once

#include <vector>

#include "lib/backends/nvcc/context.h"
#include "lib/preprocess/preprocessor.h"

namespace gpucc {

struct PassRequests {
  Command common;  // As preprocess::Gcc takes it.
  std::vector<preprocess::Request> requests;
};

// Gives a request for each of `passes`. Fails if they differ in more than macros.
StatusOr<PassRequests> RequestsFor(const NvccContext& context,
                                   ArrayRef<const ListedCommand*> passes);

}  // namespace gpucc
