// Carries out the pragmas that concern the preprocessor, and passes the compiler's on.
#pragma once

#include "lib/preprocess/cursor.h"

namespace gpucc::preprocess {

// `tokens` follow #pragma. Unless `prints`, those for the compiler are passed over.
void RunPragmaDirective(Cursor& cursor, const Part& part, ArrayRef<Token> tokens, bool prints);

// For `name`, which is _Pragma. Gives what takes its place: a seam, or a pragma to be printed.
Token RunPragmaOperator(Cursor& cursor, const Token& name, StringRef literal);

}  // namespace gpucc::preprocess
