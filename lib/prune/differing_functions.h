// Finds two passes that would be equal but for the bodies of some device functions.
//
// Headers often choose an instruction by target, in functions that few programs call but that many
// name. If no code is made for any of those, both passes give the same program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/prune/outline.h"

namespace gpucc::prune {

struct Lines {
  std::string file;  // Without its folder.
  uint64_t first;
  uint64_t last;
};

struct Pass {
  StringRef text;
  const Outline& outline;
};

// The lines of the functions whose bodies differ between the two passes. Gives nothing if the
// passes also differ in anything else that `roots` reach.
std::optional<std::vector<Lines>> FindDifferingFunctions(const Pass& a, const Pass& b,
                                                         ArrayRef<Name> roots,
                                                         const NameTable& names);

// Whether a text with line markers holds any of the lines.
bool HoldsAnyOf(StringRef text, ArrayRef<Lines> lines);

}  // namespace gpucc::prune
