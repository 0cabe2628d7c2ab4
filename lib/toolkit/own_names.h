// Telling gpucc's own programs from the compilers that it looks for.
#pragma once

#include <string>

namespace gpucc {

// Whether running `path` starts this very gpucc. That is so for its file, for the gpu++ and
// gpucc-nvcc beside it, which in a Python wheel are programs of their own, and for links to them.
bool IsOwnProgram(const std::string& path);

}  // namespace gpucc
