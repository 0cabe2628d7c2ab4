// Splits source text into preprocessing tokens, for C++17 and later.
#pragma once

#include "lib/preprocess/token.h"

namespace gpucc::preprocess {

// Copies are cheap, and go on from the same place.
class Scanner {
 public:
  // A null character follows `text`. `splices` are the places in it, in order, at which a backslash
  // and a line feed were taken out.
  Scanner(StringRef text, ArrayRef<const char*> splices, bool has_spaceship)
      : at_(text.begin()),
        end_(text.end()),
        line_start_(at_),
        splices_(splices),
        has_spaceship_(has_spaceship) {}

  // Gives kEnd at the end. The token has no symbol yet.
  Token Next(StringRef& text);

  // Whether no token is left on this line. If so, line() is then the line's last.
  bool AtLineEnd();
  // Whether what comes next is the end of the text or a directive.
  bool AtTextEnd();

  const char* position() const { return at_; }
  uint32_t line() const { return line_; }

 private:
  void SkipBlanks(bool lines_too);
  void SkipBlockComment();
  void MoveTo(const char* place);
  void PassSplices();
  Kind ReadToken();
  Kind ReadWord();
  void ReadNumber();
  Kind ReadQuoted();
  Kind ReadRawString();
  Kind ReadPunctuator();

  const char* at_;
  const char* end_;
  const char* line_start_;
  ArrayRef<const char*> splices_;  // Those ahead.
  uint32_t line_ = 1;
  bool starts_line_ = true;
  bool is_spaced_ = false;
  bool has_spaceship_;
};

}  // namespace gpucc::preprocess
