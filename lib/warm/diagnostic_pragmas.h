// Makes up for gcc's loss of `#pragma GCC diagnostic` in a precompiled header.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc::warm {

// The pragmas in `prefix`. Repeated after the header, they cover the rest of the text.
std::string DiagnosticPragmas(StringRef prefix);

// Nothing can cover the header's own lines, about which gcc may warn when it instantiates a
// template. This tells whether the messages are all warnings that `text` turns off where they
// point.
bool AreAllIgnored(StringRef messages, StringRef text);

}  // namespace gpucc::warm
