#include "lib/cache/directive_scan.h"

#include "lib/support/find_word.h"

namespace gpucc {
namespace {

bool IsIdentifierCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

StringRef SkipBlanks(StringRef text) {
  while (true) {
    text = text.ltrim(" \t\f\v\r");
    if (!text.starts_with("/*")) return text;
    text = text.drop_front(2).split("*/").second;
  }
}

StringRef ConsumeIdentifier(StringRef& text) {
  text = SkipBlanks(text);
  const StringRef identifier = text.take_while(IsIdentifierCharacter);
  text = SkipBlanks(text.drop_front(identifier.size()));
  return identifier;
}

bool AddHeader(StringRef text, bool only_asked, Directives& found) {
  const bool quoted = text.consume_front("\"");
  if (!quoted && !text.consume_front("<")) return false;
  found.headers.push_back({text.split(quoted ? '"' : '>').first.str(), quoted, only_asked});
  return true;
}

// Libraries wrap the operator in macros such as _CCCL_HAS_INCLUDE.
bool IsHasInclude(StringRef identifier) { return identifier.contains_insensitive("has_include"); }

// `text` is a condition or a macro's body. A wrapper may pass one of its `parameters` on, since its
// own uses are scanned like the operator's.
void ScanQuestions(StringRef text, bool is_alias_hidden, const Words& parameters,
                   Directives& found) {
  StringRef previous;
  while (!(text = text.drop_until(IsIdentifierCharacter)).empty()) {
    const StringRef identifier = ConsumeIdentifier(text);
    if (identifier == "__has_embed" && text.starts_with("(")) found.unpredictable = "#embed";
    if (IsHasInclude(identifier)) {
      const bool understood = text.consume_front("(")
                                  ? AddHeader(SkipBlanks(text), true, found) ||
                                        llvm::is_contained(parameters, text.split(')').first.trim())
                                  : !is_alias_hidden || previous == "defined";
      if (!understood) found.unpredictable = "__has_include with a computed name";
    }
    previous = identifier;
  }
}

// `line` is what follows the '#', with continuation lines joined.
void ScanDirective(StringRef line, Directives& found) {
  const StringRef name = ConsumeIdentifier(line);
  if (IsOneOf(name, {"include", "include_next", "import"})) {
    if (!AddHeader(line, false, found)) found.has_computed_include = true;
  } else if (name == "embed") {
    found.unpredictable = "#embed";
  } else if (!ContainsAny(line, {"_include", "_INCLUDE", "_embed"})) {
    return;
  } else if (IsOneOf(name, {"if", "elif"})) {
    ScanQuestions(line, false, {}, found);
  } else if (name == "define") {
    const bool is_wrapper = IsHasInclude(ConsumeIdentifier(line));
    const Words parameters =
        is_wrapper && line.starts_with("(") ? Split(line.split(')').first, "(, \t") : Words{};
    ScanQuestions(line, !is_wrapper, parameters, found);
  }
}

// Whether only blanks, or the end of a comment, stand before `at` on its line.
bool StartsLine(StringRef text, size_t at) {
  const StringRef before = text.take_front(at).rtrim(" \t\f\v");
  return before.empty() || before.back() == '\n' || before.back() == '\r' ||
         before.ends_with("*/") || before == "\xEF\xBB\xBF";
}

// Reads to the end of a line and its continuations.
std::string ConsumeLine(StringRef& text) {
  std::string line;
  for (bool continues = true; continues && !text.empty();) {
    StringRef part;
    std::tie(part, text) = text.split('\n');
    part = part.rtrim();
    continues = part.consume_back("\\");
    line += part;
  }
  return line;
}

// A comment carries a directive on to the line where it ends.
std::string DirectiveAt(StringRef text) {
  std::string line = ConsumeLine(text);
  const auto ends_in_comment = [&] {
    const size_t open = line.rfind("/*");
    return open != std::string::npos && line.find("*/", open + 2) == std::string::npos;
  };
  while (ends_in_comment() && !text.empty()) {
    text = text.split("*/").second;
    line += "*/" + ConsumeLine(text);
  }
  return line;
}

bool IsUsed(StringRef text, StringRef macro) {
  for (size_t at = 0; (at = FindWord(text, macro, at)) != StringRef::npos; at += macro.size()) {
    const StringRef before = text.slice(text.rfind('\n', at) + 1, at).ltrim();
    if (!before.starts_with("//") || before.contains("*/")) return true;
  }
  return false;
}

}  // namespace

Directives ScanDirectives(StringRef text) {
  Directives found;
  for (const StringRef introducer : {"#", "%:"}) {
    for (size_t at = 0; (at = FindWord(text, introducer, at)) != StringRef::npos;) {
      const bool is_directive = StartsLine(text, at);
      at += introducer.size();
      if (is_directive) ScanDirective(DirectiveAt(text.substr(at)), found);
    }
  }
  for (const StringRef macro : {"__TIME__", "__DATE__", "__TIMESTAMP__"}) {
    if (IsUsed(text, macro)) found.clock_macros.emplace_back(macro);
  }
  return found;
}

bool AssemblerReadsFiles(StringRef text) {
  for (const StringRef directive : {".incbin", ".INCBIN", ".include", ".INCLUDE"}) {
    for (size_t at = 0; (at = FindWord(text, directive, at)) != StringRef::npos;) {
      at += directive.size();
      // Not a member such as options.include_path, or x.include(y).
      if (StartsWithAny(text.substr(at), {" ", "\t", "\\", "\""})) return true;
    }
  }
  return false;
}

}  // namespace gpucc
