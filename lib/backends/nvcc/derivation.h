// Lets gpucc's own preprocessor make the passes that gcc need not run.
//
// gcc always runs one pass, and every further one that makes something new of a file which is not
// vetted. gpucc makes those passes too. Only if its texts equal gcc's to the byte, and gcc had
// nothing to say, are its other texts used. So gcc has confirmed each line of the user's code in
// a derived pass. Which branches that pass takes, and its text from vetted headers, rest on gpucc.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// The pipeline has a preprocessing step for each pass in `listed`. All but one of them become
// candidates of a step that finds out which need gcc. Fails, saying why, if all are known to.
Status DerivePasses(const NvccContext& context, ArrayRef<const ListedCommand*> listed,
                    Pipeline& pipeline);

}  // namespace gpucc
