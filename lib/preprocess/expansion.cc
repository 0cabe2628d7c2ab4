#include "lib/preprocess/expansion.h"

#include "lib/preprocess/specials.h"
#include "llvm/ADT/Hashing.h"

namespace gpucc::preprocess {
namespace {

// A pass with more output is left to gcc, so that a runaway source cannot exhaust gpucc's memory.
constexpr size_t kMaxOutput = size_t{64} << 20;

// Leaves out blank lines, indentation and line markers. They depend on the text before, and would
// make the same code hash differently in two passes.
uint64_t HashOfCode(StringRef text) {
  llvm::hash_code hash = 0;
  for (const StringRef line : llvm::split(text, '\n')) {
    if (!line.starts_with("# ") && !line.trim().empty()) {
      hash = llvm::hash_combine(hash, line.trim());
    }
  }
  return hash;
}

}  // namespace

void Expansion::Run(const Part& part) {
  Printer& printer = cursor_.printer;
  Memo& memo = cursor_.shared.memos[part];
  const Printer::State before = printer.state();
  const size_t begin = printer.text().size();
  if (begin > kMaxOutput) return cursor_.refusal.Because("the source is too long");
  if (const Outcome* known = memo.Recall(before)) {
    printer.Repeat(known->text, known->after);
    return Watch(part, known->text);
  }
  cursor_.shared.reads.Start();
  scanner_ = part.start;
  has_looked_ahead_ = false;
  for (Token token; (token = text_.Next()).kind != Kind::kEnd;) {
    if (token.kind == Kind::kOdd) cursor_.refusal.Because("a token is unusual");
    if (printer.text().size() > kMaxOutput) cursor_.refusal.Because("the source is too long");
    printer.Print(token);
  }
  if (cursor_.refusal) return;
  const StringRef text = StringRef(printer.text()).substr(begin);
  Watch(part, text);
  memo.Remember({.before = before, .after = printer.state(), .text = text.str()},
                cursor_.shared.reads);
}

void Expansion::Watch(const Part& part, StringRef text) {
  if (!cursor_.frame().is_watched) return;
  const uint64_t hash = HashOfCode(text);
  cursor_.Watch(part, hash);
  if (text.contains("#pragma GCC diagnostic")) cursor_.WatchWarningPragma(hash);
}

Expander& Expansion::Start(ArrayRef<Token> operands) {
  directive_.Start(operands);
  return directive_;
}

Token Expansion::Read(bool in_arguments) {
  if (scanner_->AtTextEnd()) {
    const Part* next = in_arguments ? next_text_() : nullptr;
    if (next == nullptr) return {};
    cursor_.Watch(*next, 1);
    cursor_.shared.reads.Spoil();
    scanner_ = next->start;
  }
  Token token = cursor_.Read(*scanner_);
  cursor_.frame().line = scanner_->line();
  if (token.kind == Kind::kOdd) cursor_.refusal.Because("a token is unusual");
  if (token.starts_line && in_arguments) {
    token.is_spaced = true;
  } else if (token.starts_line) {
    cursor_.printer.StartLine(token.line, token.column);
    if (!has_looked_ahead_) cursor_.line_opener = token;
  }
  has_looked_ahead_ = false;
  return token;
}

bool Expansion::ReadOpening() {
  const bool found = !scanner_->AtTextEnd() && *scanner_->position() == '(';
  if (found) cursor_.Read(*scanner_);
  has_looked_ahead_ = !found;
  cursor_.frame().line = scanner_->line();
  return found;
}

Token Expansion::Evaluate(const Token& name, Expander& expander) {
  return EvaluateSpecial(cursor_, name, expander, &expander == &directive_);
}

}  // namespace gpucc::preprocess
