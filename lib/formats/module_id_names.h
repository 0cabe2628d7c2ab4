// The symbol names that hold a module id.
//
// The id makes a file's private names unique within a program. nvcc derives it from the source's
// path, and at times from a process id, so it tells nothing about the code.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

// `text` with nvcc's, clang's and gpucc's ids taken out of every name in it. A C++ name can still
// be demangled.
std::string WithoutModuleIds(StringRef text);

}  // namespace gpucc
