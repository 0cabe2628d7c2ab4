// Chooses the module id as late as possible, so that it is in no step's cache key.
//
// The front ends and ptxas work with a placeholder. Once the host object exists, the id is made by
// nvcc's rule: from the source's path and the object's first strong symbol, which no other object
// in a link can have. With no such symbol, it is made from the output's path and the code. It then
// replaces the placeholder in the object, and in the device code before fatbinary compresses that.
//
// Two kinds of compile need their id sooner.
// - The host compiler can fold the name of an anonymous namespace into constants, where no later
//   replacement would find it. So a text that has one gets an id from its own digest just before
//   the host compile. An equal text has the same strong symbols, so that id is as unique as nvcc's.
// - IR for link-time optimisation cannot be edited, and some modes give no object to look into. The
//   front ends then get an id from the output's path and the preprocessed text.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// Also provides the file from which the front ends read the id. `text` is a pass's preprocessed
// text, the host's if there is one.
Status BindModuleId(const NvccContext& context, const std::string& text, Pipeline& pipeline);

}  // namespace gpucc
