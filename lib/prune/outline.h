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

// An outermost namespace, such as cub. Merely compiling one of its inline functions can instantiate
// a kernel template, as CUB's do with an empty kernel. Dropping that function would then remove a
// kernel from the object, even though nothing calls it.
struct Library {
  // An invented name. Once it is in use, every piece here for which HasCode holds is kept.
  Name code;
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
