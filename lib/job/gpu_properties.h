// What goes into the key of a whole GPU compile.
#pragma once

#include <vector>

#include "lib/job/gpu_job.h"

namespace gpucc {

// Everything besides the contents of files that decides the job's outputs.
std::vector<Property> PropertiesOf(const GpuJob& job);

// Whether the job compiles from a build folder beside the sources, under base-dir. nvcc's line
// information then does not name that folder, so that a second one gets hits.
bool IsOutOfTree(const GpuJob& job);
// Stands in a key for the folder that line information depends on.
std::string LineInfoFolder(const GpuJob& job);

}  // namespace gpucc
