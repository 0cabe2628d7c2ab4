#include "lib/preprocess/source.h"

#include "llvm/ADT/StringSwitch.h"

namespace gpucc::preprocess {
namespace {

using enum Directive;

Directive DirectiveNamed(StringRef name) {
  return llvm::StringSwitch<Directive>(name)
      .Case("if", kIf)
      .Case("ifdef", kIfdef)
      .Case("ifndef", kIfndef)
      .Case("elif", kElif)
      .Case("else", kElse)
      .Case("endif", kEndif)
      .Case("define", kDefine)
      .Case("undef", kUndef)
      .Case("include", kInclude)
      .Case("include_next", kIncludeNext)
      .Case("pragma", kPragma)
      .Default(kOther);
}

// Whether gcc may end `token` in another place. That can move the start of a comment or of a raw
// string, and so hide or reveal a directive, even in text that is skipped. `text` is the token's
// spelling, and the rest of the source follows it.
bool HasDoubtfulEnd(const Token& token, StringRef text) {
  const char next = *text.end();
  if (token.kind == Kind::kString || token.kind == Kind::kCharacter) {
    // In "a"R"(b)", the R starts a raw string if it is a macro, and is a suffix if not.
    return next == '"' && text.ends_with("R");
  }
  if (token.kind != Kind::kOdd) return false;
  // Only gcc knows which characters outside ASCII may be in a name. Some are errors even here.
  if (!llvm::isASCII(text) || text.contains_insensitive("\\u")) return true;
  // Whether a $ is part of a name or a number decides what a quote after it starts.
  if (next == '"' || next == '\'') return true;
  // A comment that never ends, or a raw string that is malformed or has a line splice.
  return text.contains('\n') || text.take_until([](char c) { return c == '('; }).contains("R\"");
}

// In an #include, even one that is skipped, gcc reads <a/*b> as one token, and a backslash escapes
// no quote. Tells whether that makes a difference for the line that `scanner` is in.
bool HasDoubtfulHeaderName(Scanner scanner, const char* end_of_source) {
  const char* checked = scanner.position();
  for (StringRef text; !scanner.AtLineEnd();) {
    scanner.Next(text);
    if (ContainsAny(text, {"\\\"", "\\'"})) return true;
    if (!text.starts_with("<") || text.begin() < checked) continue;
    const StringRef name =
        StringRef(text.begin(), end_of_source - text.begin()).take_until([](char c) {
          return c == '>' || c == '\n';
        });
    if (ContainsAny(name, {"/*", "//", "\"", "'"})) return true;
    checked = name.end();
  }
  return false;
}

}  // namespace

Source::Source(std::string text, bool has_spaceship, uint32_t& next_id) : text_(std::move(text)) {
  if (text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
  if (StringRef(text_).contains('\r')) text_ = ReplaceAll(text_, "\r\n", "\n");
  is_understood_ = !StringRef(text_).contains('\r') && !StringRef(text_).contains('\0');
  JoinLines();
  Divide(Scanner(text_, splices_, has_spaceship));
  parts_.shrink_to_fit();
  for (Part& part : parts_) part.id = next_id++;
  LinkBranches();
  if (is_understood_) FindGuard();
}

// gcc also joins lines if blanks follow the backslash.
void Source::JoinLines() {
  size_t kept = 0;
  size_t from = 0;
  const auto keep = [&](size_t end) {
    if (kept != from) memmove(&text_[kept], &text_[from], end - from);
    kept += end - from;
  };
  for (size_t at = 0; (at = text_.find('\\', at)) != std::string::npos;) {
    const size_t after = text_.find_first_not_of(" \t\f\v", ++at);
    if (after == std::string::npos || text_[after] != '\n') continue;
    keep(at - 1);
    splices_.push_back(text_.data() + kept);
    at = from = after + 1;
  }
  keep(text_.size());
  text_.resize(kept);
}

void Source::Divide(Scanner scanner) {
  StringRef text;
  while (true) {
    if (!scanner.AtTextEnd()) parts_.push_back({scanner});
    while (!scanner.AtTextEnd()) {
      const Token token = scanner.Next(text);
      // The digraph %: starts a directive too.
      if (token.kind == Kind::kOdd && token.starts_line && text == "%") is_understood_ = false;
      if (HasDoubtfulEnd(token, text)) is_understood_ = false;
    }
    const Token hash = scanner.Next(text);
    if (hash.kind == Kind::kEnd) return;
    const uint32_t first_line = scanner.line();
    Directive directive = kEmpty;
    if (!scanner.AtLineEnd()) {
      const Token name = scanner.Next(text);
      directive = DirectiveNamed(text);
      if (text == "elifdef" || text == "elifndef") is_understood_ = false;
      if (HasDoubtfulEnd(name, text) || text.contains('\n')) is_understood_ = false;
      if (IsOneOf(text, {"include", "include_next", "import", "embed"}) &&
          HasDoubtfulHeaderName(scanner, StringRef(text_).end())) {
        is_understood_ = false;
      }
    }
    Part& part = parts_.emplace_back(Part{scanner, 0, directive, first_line});
    while (!scanner.AtLineEnd()) {
      const Token token = scanner.Next(text);
      if (HasDoubtfulEnd(token, text) || text.contains('\n')) is_understood_ = false;
    }
    part.last_line = scanner.line();
  }
}

void Source::LinkBranches() {
  std::vector<Part*> open;
  for (const auto& [index, part] : llvm::enumerate(parts_)) {
    if (llvm::is_contained({kElif, kElse, kEndif}, part.directive)) {
      if (open.empty() || (open.back()->directive == kElse && part.directive != kEndif)) {
        is_understood_ = false;
        return;
      }
      open.back()->next_branch = index;
      open.pop_back();
    }
    if (llvm::is_contained({kIf, kIfdef, kIfndef, kElif, kElse}, part.directive)) {
      open.push_back(&part);
    }
  }
  is_understood_ &= open.empty();
}

void Source::FindGuard() {
  ArrayRef<Part> parts = parts_;
  while (!parts.empty() && parts.front().directive == kEmpty) parts = parts.drop_front();
  while (!parts.empty() && parts.back().directive == kEmpty) parts = parts.drop_back();
  if (parts.size() < 2 || &parts_[parts[0].next_branch] != &parts.back()) return;
  std::vector<StringRef> words;
  for (Scanner scanner = parts[0].start; !scanner.AtLineEnd();) scanner.Next(words.emplace_back());
  if (parts[0].directive == kIfndef && !words.empty()) guard_ = words[0];
  if (parts[0].directive != kIf || words.size() < 3 || words[0] != "!" || words[1] != "defined") {
    return;
  }
  if (words.size() == 3) guard_ = words[2];
  if (words.size() == 5 && words[2] == "(") guard_ = words[3];
}

}  // namespace gpucc::preprocess
