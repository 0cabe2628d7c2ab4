// Where an option that gpucc knows nothing about could name a file.
#pragma once

#include "lib/support/text.h"

namespace gpucc {

// For -fx=list=a,b that is "list=a,b", "list", "a,b", "a" and "b".
Words PathsInOption(StringRef option);

}  // namespace gpucc
