// The macros that the preprocessor works out itself.
#pragma once

#include "lib/preprocess/expander.h"

namespace gpucc::preprocess {

// As Surroundings::Evaluate.
Token EvaluateSpecial(Cursor& cursor, const Token& name, Expander& expander, bool in_directive);

}  // namespace gpucc::preprocess
