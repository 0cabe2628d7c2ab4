// What the parts of the nvcc planner share.
#pragma once

#include <functional>
#include <string>

#include "lib/backends/gpu_job.h"
#include "lib/backends/nvcc/listing.h"
#include "lib/backends/nvcc/query.h"
#include "lib/plan/plan.h"

namespace gpucc {

// Steps outlive it: their callbacks capture copies.
struct NvccContext {
  const GpuJob& job;
  const NvccQuery& query;
  const Listing& listing;
  bool for_cache;

  std::string Path(StringRef name) const { return Concat(job.scratch, "/", name); }
  // Describes the host compiler's programs, for the key of the host compile.
  std::string HostIdentityFile() const { return Path("host.identity"); }

  // The host compiler with `arguments` from the listing, and the user's words put in.
  Command HostCommand(ArrayRef<std::string> arguments) const;
  // The same for a pass that only preprocesses.
  Command PreprocessCommand(ArrayRef<std::string> arguments) const;
};

// Replaces the file's contents by what `edit` makes of them.
Status EditFile(const std::string& path, const std::function<std::string(StringRef)>& edit);

}  // namespace gpucc
