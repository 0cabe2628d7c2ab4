// Runs cicc once for targets that would get the same PTX from it.
//
// When two targets' preprocessed text is equal and cicc is known to treat them alike, one's PTX
// serves the other with its .target line changed. On CUDA 12.9 and 13.0 that holds for 80, 86,
// 87, 88 and 89, with these exceptions:
//
// - A kernel has launch bounds or a register limit. cicc then recomputes values to reach an
//   occupancy, which depends on the target's limits.
// - For 80, the code calls sinpif, cospif or tgammaf: libdevice branches on the target in those.
//
// A toolkit version that has not been checked shares nothing.
#pragma once

#include <vector>

#include "lib/plan/step.h"

namespace gpucc {

// Lets the cicc steps among `steps` decide at run time whether to reuse an earlier one's output.
void ShareFrontEnds(std::vector<Step>& steps, StringRef cuda_version);

}  // namespace gpucc
