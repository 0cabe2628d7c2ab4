// The spelling of gpucc's module ids, such as _5f0c3a91d2e47b000a1c_gpucc.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

// Any id can replace any other in a finished file, because all have the same length. That holds
// for a precompiled header too, because all have the same value under gcc's hash of identifiers.
std::string MakeModuleId(ArrayRef<std::string> parts);

// The id that the front ends work with until the real one is known.
std::string PlaceholderModuleId();

// The id in the name that nvcc has given to the text's anonymous namespaces, or empty.
StringRef ModuleIdIn(StringRef text);

}  // namespace gpucc
