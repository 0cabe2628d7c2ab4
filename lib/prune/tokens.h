// Stepping over the parts of a declaration without understanding them.
#pragma once

#include "lib/prune/lexer.h"

namespace gpucc::prune {

using Index = uint32_t;

// The tokens from `begin` up to `end`.
struct Span {
  Index begin = 0;
  Index end = 0;

  bool empty() const { return begin >= end; }
};

// A text's tokens, of which those from `limit` on read as kEnd. A step that fails gives `limit`.
class Tokens {
 public:
  Tokens(StringRef text, ArrayRef<Token> tokens, Index limit)
      : text_(text), tokens_(tokens), limit_(limit) {}

  Index limit() const { return limit_; }
  Tokens UpTo(Index limit) const { return {text_, tokens_, limit}; }
  Kind kind(Index i) const { return i < limit_ ? tokens_[i].kind : Kind::kEnd; }
  bool Is(Index i, Kind wanted) const { return kind(i) == wanted; }
  Name name(Index i) const { return tokens_[i].link; }
  StringRef text(Index i) const {
    return i < limit_ ? text_.substr(tokens_[i].offset, tokens_[i].size) : "";
  }

  // Each gives the index after what starts at `i`.
  // One token, or a bracket with all that it holds.
  Index Next(Index i) const {
    if (i >= limit_) return limit_;
    return (tokens_[i].opens() ? tokens_[i].link : i) + 1;
  }
  // From a '<'. Without knowing the templates, another '<' is taken to open if a name precedes it.
  Index SkipAngles(Index i) const;
  // Any number, in any syntax.
  Index SkipAttributes(Index i) const;
  // From the `requires` of a clause.
  Index SkipRequiresClause(Index i) const;

  // The parts between the commas of template parameters or arguments, given without the angles.
  std::vector<Span> SplitAtCommas(Span list) const;

 private:
  bool OpensAngles(Index i) const;

  StringRef text_;
  ArrayRef<Token> tokens_;
  Index limit_;
};

}  // namespace gpucc::prune
