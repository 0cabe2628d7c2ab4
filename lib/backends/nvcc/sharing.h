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

#include "lib/backends/nvcc/context.h"
#include "lib/prune/differing_functions.h"

namespace gpucc {

// Says that the pruned texts of two targets differ only in the functions at `lines`. A file of
// differences is a series of these.
std::string DifferingFunctions(StringRef target, StringRef other, ArrayRef<prune::Lines> lines);

// Whether the front end is a cicc whose target and options allow sharing.
bool MayShare(const FrontEnd& front_end);

// Lets each such cicc find out, once the texts are there, whether an earlier one's output serves.
// `differences` is the path of that file, if pruning writes one.
void ShareFrontEnds(const NvccContext& context, Pipeline& pipeline,
                    const std::string& differences = "");

}  // namespace gpucc
