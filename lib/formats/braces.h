// What the braces of preprocessed C++ enclose.
//
// The text is not parsed. Braces whose meaning is in doubt count as neither a scope nor a function
// body, and nothing inside them is reported.
#pragma once

#include <optional>
#include <vector>

#include "lib/support/text.h"

namespace gpucc {

struct FunctionBody {
  StringRef text;  // With its braces.
  // The body affects other code only by being called and by the templates that it instantiates, and
  // it is not marked as device code. That is, neither it nor its function has an attribute, a
  // pragma or assembly code, and the function is not constexpr and has no deduced type.
  bool is_plain = false;
};

// Both lists are in the order of the text.
struct Braces {
  std::vector<FunctionBody> bodies;
  // The stretches between declarations at file scope, outside every namespace.
  std::vector<StringRef> top_level_gaps;

  bool IsInBody(const char* place) const;
  bool IsAtTopLevel(const char* place) const;
};

// Gives nothing if the brackets do not pair up, or if ForEachCodeLine() cannot follow the text.
std::optional<Braces> MatchBraces(StringRef text);

}  // namespace gpucc
