// Preprocessing tokens, and the table of their spellings.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/support/text.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

namespace gpucc::preprocess {

struct Macro;

struct Symbol {
  StringRef text;
  const Macro* macro = nullptr;  // In the pass that is running.
  uint32_t noted_in = 0;         // Keeps Reads from listing it twice in one recording.
  bool is_expanding = false;
};

enum class Kind : uint8_t {
  kEnd,
  kName,
  kNumber,
  kString,
  kCharacter,
  kPunctuator,
  kOdd,        // A digraph, an open literal, a stray character, or a name that is not ASCII.
  kParameter,  // In a macro's body.
  kPragma,     // A whole line, from #pragma on.
  kSeam,       // Where the text of a macro or of an argument starts or ends. It has no spelling.
};

// Whether a space goes before the next token. The seams before it decide, else the token itself.
enum class Spacing : uint8_t { kOpen, kSpace, kNoSpace };

// How one seam, or a run of them, changes the spacing so far. Once a space is due, no seam cancels
// it.
struct Seam {
  Spacing from_open;
  Spacing from_no_space;

  Spacing Apply(Spacing spacing) const {
    if (spacing == Spacing::kSpace) return spacing;
    return spacing == Spacing::kOpen ? from_open : from_no_space;
  }
  Seam Then(Seam next) const { return {next.Apply(from_open), next.Apply(from_no_space)}; }
};

// Whether a file is a system header. In a line marker these are no flag, "3" and "3 4".
enum class System : uint8_t { kNo, kYes, kWithCLinkage };

struct Token {
  Symbol* symbol = nullptr;
  // For what comes from a macro, the place of that macro's name.
  uint32_t line : 24 = 0;
  System system = System::kNo;  // Of the file that spells it.
  union {
    uint16_t column = 0;
    uint16_t parameter;
    Seam seam;
  };
  Kind kind = Kind::kEnd;
  bool is_builtin : 1 = false;  // No file spells it, so `system` is that of the macro's name.
  bool is_spaced : 1 = false;
  bool starts_line : 1 = false;
  bool never_expands : 1 = false;  // It was met inside its own macro.
  bool pastes : 1 = false;         // ## follows it.
  bool is_quoted : 1 = false;      // # precedes it.

  StringRef text() const { return symbol != nullptr ? symbol->text : ""; }
  bool Is(StringRef punctuator) const {
    return kind == Kind::kPunctuator && symbol->text == punctuator;
  }
};

using Tokens = std::vector<Token>;

// The seam after a macro's or an argument's text.
inline Token ClosingSeam() { return {.seam = {}, .kind = Kind::kSeam}; }

// The seam before the text that takes the place of `replaced`.
inline Token OpeningSeam(const Token& replaced) {
  const Spacing spacing = replaced.is_spaced ? Spacing::kSpace : Spacing::kNoSpace;
  return {.seam = {spacing, Spacing::kNoSpace}, .kind = Kind::kSeam};
}

// Joins seams that meet, which would otherwise multiply with each level of macros.
inline void Add(Tokens& tokens, const Token& token) {
  if (token.kind == Kind::kSeam && !tokens.empty() && tokens.back().kind == Kind::kSeam) {
    tokens.back().seam = tokens.back().seam.Then(token.seam);
  } else {
    tokens.push_back(token);
  }
}

class Symbols {
 public:
  Symbol* Intern(StringRef text) {
    if (text.size() != 1) return Find(text);
    Symbol*& known = characters_[static_cast<unsigned char>(text[0])];
    if (known == nullptr) known = Find(text);
    return known;
  }

 private:
  Symbol* Find(StringRef text) {
    auto& entry = *table_.try_emplace(text).first;
    entry.second.text = entry.first();
    return &entry.second;
  }

  llvm::StringMap<Symbol, llvm::BumpPtrAllocator> table_;
  Symbol* characters_[256] = {};
};

// Why a pass must be left to gcc. The first reason is kept, and all work stops soon after it is
// set.
class Refusal {
 public:
  void Because(StringRef reason) {
    if (reason_.empty()) reason_ = reason;
  }
  explicit operator bool() const { return !reason_.empty(); }
  const std::string& reason() const { return reason_; }

 private:
  std::string reason_;
};

}  // namespace gpucc::preprocess
