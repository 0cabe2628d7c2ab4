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
// With pruning, the texts may also differ in device functions for which cicc made no code.
//
// A toolkit version that has not been checked shares nothing.
#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "lib/plan/step.h"
#include "lib/prune/likeness.h"

namespace gpucc {

// For the paths of two texts, in sorted order: the functions in which alone they differ.
using Likenesses = std::map<std::pair<std::string, std::string>, std::vector<prune::Lines>>;

// Whether it is a cicc step for a target that others agree with.
bool MayShare(const Step& step);

// Lets the cicc steps among `steps` decide at run time whether to reuse an earlier one's output.
// `likenesses` may be null.
void ShareFrontEnds(std::vector<Step>& steps, StringRef cuda_version,
                    const std::shared_ptr<const Likenesses>& likenesses);

}  // namespace gpucc
