// Turns the listing for an object into the commands that give what the job asks for.
//
// clang's own modes differ from nvcc's, and some lose the kernels: its -S embeds an empty fat
// binary. So the driver is always asked for an object, and the other modes are cut out of that
// listing.
#pragma once

#include <string>
#include <vector>

#include "lib/backends/clang/listing.h"
#include "lib/job/gpu_job.h"

namespace gpucc {

// clang makes machine code and PTX for each architecture that it compiles the source for. This
// makes the fat binary hold just `targets`, which may also assemble one PTX for several GPUs.
Status FitToCudaTargets(std::vector<ClangCommand>& commands, ArrayRef<Target> targets,
                        const std::string& scratch);

// Afterwards the last command writes the result; except that under -E and -fsyntax-only, what is
// left is one front end for each pass, the host's first.
Status FitToMode(std::vector<ClangCommand>& commands, const GpuJob& job);

}  // namespace gpucc
