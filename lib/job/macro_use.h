// Asks the preprocessor whether a compile ever looks at certain macros.
#pragma once

#include <optional>
#include <string>

#include "lib/support/process.h"

namespace gpucc {

// The preprocessing `pass` with the `names` poisoned. gcc and clang then fail at any such token,
// spelled out or pasted together, so a pass that succeeds has met none. Gives nothing if the pass
// could meet one before the poison. `scratch` is a folder for one small file.
std::optional<Command> WithPoisonedMacros(Command pass, const Words& names,
                                          const std::string& scratch);

}  // namespace gpucc
