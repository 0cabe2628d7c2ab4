// Divides one pass's text into the pieces that are kept or dropped whole.
#pragma once

#include <optional>
#include <vector>

#include "lib/prune/conditions.h"

namespace gpucc::prune {

// A declaration, a part of a class or function, or the start or end of a namespace.
struct Piece {
  uint32_t begin = 0;  // Offsets in the text.
  uint32_t end = 0;
  Conditions conditions;
  Span uses;  // Of Outline::uses.
};

// A piece that is all of a body for which HasIsolatedBody holds.
struct Body {
  uint32_t piece;
  uint32_t function;  // The offset at which its declaration starts.
};

// An outermost namespace. CUB's inline functions instantiate an empty kernel, whether or not
// anything calls them.
struct Library {
  Name code;                      // Keeps every piece of it for which HasCode holds.
  std::vector<uint32_t> kernels;  // The pieces that are kernel templates.
};

struct Outline {
  std::vector<Piece> pieces;  // In order. An empty one only links names.
  std::vector<Name> uses;
  std::vector<Name> roots;  // For every pass. Mostly what is named outside the vetted headers.
  std::vector<Directive> directives;
  std::vector<Body> bodies;
  std::vector<Library> libraries;
};

// Fails as Lex does.
std::optional<Outline> MakeOutline(StringRef text, const IsVetted& is_vetted, NameTable& names);

}  // namespace gpucc::prune
