// Goes through a source and its headers once, for one set of macros.
#pragma once

#include "lib/preprocess/preprocessor.h"
#include "lib/preprocess/shared.h"

namespace gpucc::preprocess {

// Afterwards, `shared.guesses` holds the questions for gcc whose answers the pass had to guess. The
// result is valid only if gcc confirms them. Without `expands_text`, only directives are carried
// out, and #error is ignored.
StatusOr<Output> RunPass(Shared& shared, const Request& request, bool expands_text);

}  // namespace gpucc::preprocess
