// What the parts of the nvcc planner share.
#pragma once

#include <string>

#include "lib/action/builtin.h"
#include "lib/action/plan.h"
#include "lib/backends/nvcc/listing.h"
#include "lib/backends/nvcc/pipeline.h"
#include "lib/backends/nvcc/query.h"
#include "lib/job/gpu_job.h"

namespace gpucc {

struct NvccContext {
  const GpuJob& job;
  const NvccQuery& query;
  const Listing& listing;
  bool for_cache;

  std::string Path(StringRef name) const { return Concat(job.scratch, "/", name); }
  // The read set with the host compiler's programs and include folders.
  std::string HostReadSet() const { return Path("host-compiler.read"); }
  // The read set with the toolkit's programs, and the headers that the generated code includes.
  std::string GlueReadSet() const { return Path("glue.read"); }

  // The host compiler with `arguments` from the listing, and the user's words put in.
  Command HostCommand(ArrayRef<std::string> arguments) const;
  // The same for a pass that only preprocesses.
  Command PreprocessCommand(ArrayRef<std::string> arguments) const;
};

}  // namespace gpucc
