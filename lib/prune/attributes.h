// What the attributes in a declaration mean for dropping it.
#pragma once

#include "lib/prune/tokens.h"

namespace gpucc::prune {

struct Attributes {
  bool unknown = false;  // It has an attribute that might matter even if nothing uses it.
  bool kernel = false;
  bool device_memory = false;  // On a variable, it makes cicc emit it even if it is a constant.
};

// Attributes inside the declaration's body count too.
Attributes ReadAttributes(const Tokens& tokens, Span declaration);

}  // namespace gpucc::prune
