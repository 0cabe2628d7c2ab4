// The expression of an #if.
#pragma once

#include "lib/preprocess/expander.h"

namespace gpucc::preprocess {

// Reads `expander` to its end. Refuses what gcc would reject or might warn about, and character
// constants, whose values depend on options.
bool IsTrue(Expander& expander, Cursor& cursor);

}  // namespace gpucc::preprocess
