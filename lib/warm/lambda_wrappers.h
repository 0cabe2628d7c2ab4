// The part of cudafe++'s output that differs between sources although their headers are the same.
//
// Under --extended-lambda, cudafe++ puts a class template for lambdas into the text of
// cuda_runtime.h, with a partial specialisation for each number of captures that the source uses.
// Left there, those would end the common prefix before any other header. They can be declared
// later instead, as long as nothing before uses them. If something does, gcc reports an error.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc::warm {

// Removes the specialisations from `text`, and gives them with their line markers.
std::string TakeLambdaWrappers(std::string& text);

// Puts them into the part of the text that follows a precompiled header, as early as they can go.
std::string WithLambdaWrappers(StringRef rest, StringRef wrappers);

}  // namespace gpucc::warm
