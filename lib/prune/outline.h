// Divides one pass's text into the pieces that are kept or dropped whole.
#pragma once

#include <optional>
#include <vector>

#include "lib/prune/conditions.h"

namespace gpucc::prune {

// A namespace-scope declaration, or the start or end of a namespace.
struct Piece {
  uint32_t begin = 0;  // Offsets in the text.
  uint32_t end = 0;
  Conditions conditions;
  Span uses;  // Of Outline::uses.
};

struct Outline {
  std::vector<Piece> pieces;  // In order. An empty one only links names.
  std::vector<Name> uses;
  std::vector<Name>
      roots;  // For every pass. Mostly what the text outside the vetted headers names.
  std::vector<Directive> directives;
};

// Fails as Lex does.
std::optional<Outline> MakeOutline(StringRef text, const IsVetted& is_vetted, NameTable& names);

}  // namespace gpucc::prune
