// Decides whether gpucc can follow nvcc's listing, or nvcc must run whole.
#pragma once

#include <variant>

#include "lib/backends/nvcc/listing.h"
#include "lib/backends/nvcc/query.h"
#include "lib/support/fallback.h"

namespace gpucc {

// `text` is nvcc's answer to `query`.
std::variant<Listing, Fallback> ReadListing(const GpuJob& job, const NvccQuery& query,
                                            StringRef text);

}  // namespace gpucc
