// Asks the preprocessor whether a compile ever looks at certain macros.
#pragma once

#include <string>

#include "lib/toolkit/host_compiler.h"

namespace gpucc {

// Poisons the `names` in the preprocessing `pass`. gcc and clang then fail at any such token,
// spelled out or pasted together, so a pass that succeeds has met none. Fails if the pass could
// meet one before the poison. `scratch` is a folder for one small file.
bool PoisonMacros(Command& pass, const Words& names, CompilerFamily family,
                  const std::string& scratch);

}  // namespace gpucc
