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
      // These may be a directive, or the end of a comment, even in text that is skipped.
      if (token.kind == Kind::kOdd && token.starts_line && text == "%") is_understood_ = false;
      if (token.kind == Kind::kOdd && text.contains('\n')) is_understood_ = false;
    }
    const Token hash = scanner.Next(text);
    if (hash.kind == Kind::kEnd) return;
    const uint32_t first_line = scanner.line();
    Directive directive = kEmpty;
    if (!scanner.AtLineEnd()) {
      scanner.Next(text);
      directive = DirectiveNamed(text);
      if (text == "elifdef" || text == "elifndef") is_understood_ = false;
    }
    Part& part = parts_.emplace_back(Part{scanner, 0, directive, first_line});
    while (!scanner.AtLineEnd()) {
      scanner.Next(text);
      if (text.contains('\n')) is_understood_ = false;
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
