// Which GPUs can run a file's kernels, by NVIDIA's rules of compatibility.
#pragma once

#include "lib/inspect/inventory.h"

namespace gpucc {

// Each GPU is named by its compute capability, as in "sm_86".
struct GpuSupport {
  Words native;
  Words through_ptx;  // The driver must first compile some of the kernels.
  Words in_part;      // Some kernels fail with "no kernel image is available".
  Words lacking;      // The files, or members of archives, that hold those.
  bool runs_on_later_gpus = false;
};

GpuSupport SupportOf(ArrayRef<KernelModule> modules);

}  // namespace gpucc
