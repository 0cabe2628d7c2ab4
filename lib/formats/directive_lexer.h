// Reads the tokens of one preprocessing directive, for the scan in directive_scan.h.
#pragma once

#include <optional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

// What a preprocessor takes for white space within a line. The null character is among it.
inline constexpr llvm::StringLiteral kDirectiveBlanks =
    llvm::StringLiteral::withInnerNUL(" \t\f\v\0");

// The text as a preprocessor sees it before it looks for tokens: with no byte order mark, with a
// line feed for each CR LF and each lone CR, and with continuation lines joined.
std::string LogicalLines(StringRef text);

// The text with each trigraph replaced by the character that it stands for. Nothing if it has none.
std::optional<std::string> WithoutTrigraphs(StringRef text);

bool IsIdentifierCharacter(char c);

// Copies are cheap, and go on from the same place.
class DirectiveLexer {
 public:
  // `text` starts in a directive and goes on to the end of the file. It comes from LogicalLines.
  explicit DirectiveLexer(StringRef text) : rest_(text) {}

  // An identifier, a number, a literal, or else one character. Empty at the end of the directive,
  // which a comment may carry on to a later line.
  StringRef Next();
  // Reads the next token only if it is this character.
  bool Take(char c);
  // Reads "name" or <name>, with its delimiters. Comments and escapes mean nothing inside it.
  std::optional<StringRef> TakeHeaderName();
  bool AtEnd();

  // What has not been read, blanks included.
  StringRef rest() const { return rest_; }

 private:
  void SkipBlanks();

  StringRef rest_;
};

}  // namespace gpucc
