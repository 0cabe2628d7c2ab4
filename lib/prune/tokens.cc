#include "lib/prune/tokens.h"

namespace gpucc::prune {

using enum Kind;

bool Tokens::OpensAngles(Index i) const {
  return Is(i, kLess) && (Is(i - 1, kIdentifier) || Is(i - 1, kTemplate));
}

Index Tokens::SkipAngles(Index i) const {
  size_t depth = 1;
  for (++i; i < limit_ && !Is(i, kClose); i = Next(i)) {
    if (OpensAngles(i)) ++depth;
    if (Is(i, kGreater) && --depth == 0) return i + 1;
  }
  return limit_;
}

Index Tokens::SkipAttributes(Index i) const {
  while (true) {
    if (Is(i, kAttribute) && Is(i + 1, kOpenParen)) {
      i = Next(i + 1);
    } else if (Is(i, kOpenSquare) && Is(i + 1, kOpenSquare)) {
      i = Next(i);
    } else {
      return i;
    }
  }
}

Index Tokens::SkipRequiresClause(Index i) const {
  do {
    ++i;
    if (Is(i, kRequires)) {
      i = Next(Is(i + 1, kOpenParen) ? Next(i + 1) : i + 1);
    } else if (Is(i, kIdentifier) || Is(i, kScope)) {
      do {
        if (Is(i, kScope)) ++i;
        if (Is(i, kTemplate)) ++i;
        if (!Is(i, kIdentifier)) return limit_;
        // A built-in trait takes types in parentheses.
        const bool is_trait = Is(i + 1, kOpenParen) && text(i).starts_with("__");
        i = Is(i + 1, kLess) ? SkipAngles(i + 1) : Next(is_trait ? i + 1 : i);
      } while (Is(i, kScope));
    } else {
      i = Next(i);
    }
  } while (Is(i, kAndOr));
  return i;
}

std::vector<Span> Tokens::SplitAtCommas(Span list) const {
  std::vector<Span> parts;
  Index begin = list.begin;
  for (Index i = begin; i < list.end; i = OpensAngles(i) ? SkipAngles(i) : Next(i)) {
    if (!Is(i, kComma)) continue;
    parts.push_back({begin, i});
    begin = i + 1;
  }
  if (begin < list.end) parts.push_back({begin, list.end});
  return parts;
}

}  // namespace gpucc::prune
