// Goes through preprocessed text line by line, and follows its line markers.
#pragma once

#include <cstdint>

#include "lib/support/text.h"

namespace gpucc {

// A line that is neither blank nor a line marker. It may be a directive, such as #pragma.
struct CodeLine {
  StringRef text;  // Without its line feed. A raw string may carry it over several lines.
  StringRef file;  // As the marker writes it, with the quotes.
  // The marker's flags for a system header: "", " 3" or " 3 4". Flags 1 and 2, which say that a
  // file is entered or returned to, are left out.
  StringRef system_flags;
  uint64_t number = 0;

  // What lies between the previous code line and this one.
  enum Gap { kOnlyBlankLines, kMarkerWithoutFile, kMarkerWithFile };
  Gap gap = kOnlyBlankLines;
  size_t gap_lines = 0;          // Blank lines and markers.
  bool gap_has_include = false;  // A marker in it enters a file or returns to one.
};

inline bool IsNameCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

// The file in the first line marker, with the quotes. Empty if the text starts with none.
StringRef MainFileOf(StringRef text);

// Gives false, at once, for text that it cannot follow: with a comment, as under -C, with #line, or
// with an unclosed literal.
bool ForEachCodeLine(StringRef text, llvm::function_ref<void(const CodeLine&)> visit);

// For the ' or " at `quote`: the position after the literal that it opens, or after itself if it
// separates digits. npos if the literal is not closed.
size_t SkipLiteral(StringRef text, size_t quote);

}  // namespace gpucc
