// What the attributes in a declaration mean for dropping it.
#pragma once

#include "lib/prune/tokens.h"

namespace gpucc::prune {

struct Attributes {
  bool unknown = false;  // Any that could have an effect in a declaration that nothing uses.
  bool kernel = false;
  bool device_memory = false;  // On a variable, it makes cicc emit it even if it is a constant.
};

// Those within its body count too.
Attributes ReadAttributes(const Tokens& tokens, Span declaration);

}  // namespace gpucc::prune
