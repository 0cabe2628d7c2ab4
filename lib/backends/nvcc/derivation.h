// Lets gpucc's own preprocessor make the passes that gcc need not run.
//
// gcc always runs one pass. It also runs each further pass in which code outside the vetted headers
// expands differently than in the passes before. gpucc preprocesses those passes too, as checks:
// only if its texts equal gcc's to the byte, and gcc printed no message, are its texts for the
// other passes used. So gcc has confirmed each line of the user's code in a derived pass. Only the
// choice of #if branches, and the text from vetted headers, rest on gpucc alone.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// The pipeline has a preprocessing step for each pass in `listed`. All but one of them become
// candidates of a step that finds out which need gcc. Fails, saying why, if the options already
// show that gcc must run them all.
Status DerivePasses(const NvccContext& context, ArrayRef<const ListedCommand*> listed,
                    Pipeline& pipeline);

}  // namespace gpucc
