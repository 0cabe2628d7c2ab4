// Goes through a source and its headers once, for one set of macros.
#pragma once

#include "lib/preprocess/preprocessor.h"
#include "lib/preprocess/shared.h"

namespace gpucc::preprocess {

// The result rests on the guesses that `shared` has afterwards. Without `expands_text`,
// only directives are carried out, and #error is passed over.
StatusOr<Output> RunPass(Shared& shared, const Request& request, bool expands_text);

}  // namespace gpucc::preprocess
