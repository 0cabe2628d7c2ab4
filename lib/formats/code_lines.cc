#include "lib/formats/code_lines.h"

#include "lib/support/find_word.h"

namespace gpucc {
namespace {

constexpr size_t kNone = StringRef::npos;

// Gives false if `line` is no marker.
bool ReadMarker(StringRef line, CodeLine& next) {
  if (!line.consume_front("# ") || line.consumeInteger(10, next.number)) return false;
  ++next.gap_lines;
  next.gap = std::max(next.gap, CodeLine::kMarkerWithoutFile);
  if (!line.consume_front(" ") || line.empty()) return true;
  next.gap = CodeLine::kMarkerWithFile;
  next.file = line.take_front(line.rfind('"') + 1);
  StringRef flags = line.drop_front(next.file.size());
  next.gap_has_include |= flags.consume_front(" 1") || flags.consume_front(" 2");
  next.system_flags = flags;
  return true;
}

// The end of the line that starts at `at`, past any raw strings. kNone if it holds a comment.
size_t LexToEndOfLine(StringRef text, size_t at) {
  while (at < text.size() && text[at] != '\n') {
    if (text.substr(at, 2) == "/*") return kNone;
    at = text[at] == '"' || text[at] == '\'' ? SkipLiteral(text, at) : at + 1;
  }
  return at;
}

}  // namespace

size_t SkipLiteral(StringRef text, size_t quote) {
  size_t start = quote;
  while (start > 0 && IsNameCharacter(text[start - 1])) --start;
  const StringRef prefix = text.slice(start, quote);
  if (text[quote] == '\'' && !IsOneOf(prefix, {"", "L", "u", "U", "u8"}) &&
      (llvm::isDigit(prefix[0]) || (start > 0 && StringRef("'.").contains(text[start - 1]))))
    return quote + 1;
  if (text[quote] == '"' && IsOneOf(prefix, {"R", "LR", "uR", "UR", "u8R"})) {
    const std::string close = Concat(")", text.slice(quote + 1, text.find('(', quote)), "\"");
    const size_t end = text.find(close, quote);
    return end == kNone ? kNone : end + close.size();
  }
  for (size_t at = quote + 1; at < text.size() && text[at] != '\n';
       at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[quote]) return at + 1;
  }
  return kNone;
}

StringRef MainFileOf(StringRef text) {
  CodeLine first;
  ReadMarker(text.take_front(text.find('\n')), first);
  return first.file;
}

bool ForEachCodeLine(StringRef text, llvm::function_ref<void(const CodeLine&)> visit) {
  // Only the few lines that may open a raw string or a comment need to be lexed.
  size_t raw_string = FindWord(text, "R\"");
  size_t comment = FindWord(text, "/*");
  CodeLine next;
  for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find('\n', at), text.size());
    next.text = text.slice(at, end);
    if (next.text.ltrim(' ').empty()) {
      ++next.number;
      ++next.gap_lines;
      continue;
    }
    if (ReadMarker(next.text, next)) continue;
    if (next.text.starts_with("#line")) return false;
    if (raw_string < at) raw_string = FindWord(text, "R\"", at);
    if (comment < at) comment = FindWord(text, "/*", at);
    size_t lines = 1;
    if (std::min(raw_string, comment) < end) {
      end = LexToEndOfLine(text, at);
      if (end == kNone) return false;
      next.text = text.slice(at, end);
      lines += next.text.count('\n');
    }
    visit(next);
    next.number += lines;
    next.gap = CodeLine::kOnlyBlankLines;
    next.gap_lines = 0;
    next.gap_has_include = false;
  }
  return true;
}

}  // namespace gpucc
