// gpucc in ccache's two places: before another compiler, and behind a link with a compiler's name.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

// Whether the first word of gpucc's line is a program to launch, rather than an option or an input.
bool IsProgramToLaunch(const std::string& word);

// Runs a compiler other than nvcc. The line is that compiler's own, and gpucc adds nothing to it.
Status Launch(const std::string& compiler, ArrayRef<std::string> words);

}  // namespace gpucc
