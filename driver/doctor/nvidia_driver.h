// Asks NVIDIA's driver about itself and its GPUs, through the library that programs will load.
#pragma once

#include <string>
#include <vector>

#include "driver/doctor/findings.h"
#include "lib/options/targets.h"

namespace gpucc {

struct NvidiaGpu {
  std::string name;
  int arch = 0;  // 90 for sm_90.
};

struct NvidiaDriver {
  std::string
      cuda_version;  // The newest that it supports, such as "13.0". Empty if it is unusable.
  std::vector<NvidiaGpu> gpus;
};

// Adds what it learns to `findings`. A broken driver gets the verdict `if_broken`.
NvidiaDriver ExamineNvidiaDriver(Findings& findings, Verdict if_broken);

// `can_compile_ptx` says whether the driver understands the toolkit's PTX.
bool RunsOn(const Target& target, const NvidiaGpu& gpu, bool can_compile_ptx);

}  // namespace gpucc
