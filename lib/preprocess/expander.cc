#include "lib/preprocess/expander.h"

namespace gpucc::preprocess {
namespace {

using enum Kind;

// These limits protect gpucc's own stack and memory. A pass that exceeds one is left to gcc.
constexpr size_t kMaxNestedCalls = 200;
constexpr size_t kMaxTokensForOneMacro = 2'000'000;

}  // namespace

Expander::~Expander() {
  while (!layers_.empty()) Pop();
}

Tokens Expander::NewBuffer() {
  if (spare_.empty()) return {};
  Tokens buffer = std::move(spare_.back());
  spare_.pop_back();
  return buffer;
}

void Expander::Recycle(Tokens buffer) {
  buffer.clear();
  spare_.push_back(std::move(buffer));
}

void Expander::Push(Tokens tokens, Symbol* macro, bool is_closed) {
  work_ += tokens.size() + 1;
  if (work_ > kMaxTokensForOneMacro) refusal_.Because("a macro is too long");
  if (macro != nullptr) {
    macro->is_expanding = true;
    ++macro_layers_;
  }
  layers_.push_back({std::move(tokens), 0, macro, is_closed});
}

void Expander::PushCopy(ArrayRef<Token> tokens, bool is_closed) {
  Tokens copy = NewBuffer();
  copy.assign(tokens.begin(), tokens.end());
  Push(std::move(copy), nullptr, is_closed);
}

void Expander::Pop() {
  if (Symbol* macro = layers_.back().macro) {
    macro->is_expanding = false;
    --macro_layers_;
  }
  Recycle(std::move(layers_.back().tokens));
  layers_.pop_back();
}

void Expander::Start(ArrayRef<Token> tokens) {
  while (!layers_.empty()) Pop();
  work_ = 0;
  counts_ = true;
  if (llvm::is_contained(llvm::map_range(tokens, std::mem_fn(&Token::kind)), kOdd))
    refusal_.Because("a token is unusual");
  PushCopy(tokens, /*is_closed=*/true);
}

bool Expander::is_in_macro() const { return macro_layers_ > 0 || calls_ > 0; }

Token Expander::Fetch(bool in_arguments) {
  if (refusal_) return {};
  Token token;
  if (layers_.empty()) {
    token = surroundings_.Read(in_arguments);
    last_special_.reset();
  } else if (Layer& layer = layers_.back(); layer.next < layer.tokens.size()) {
    token = layer.tokens[layer.next++];
    if (token.pastes) return Paste(token);
  } else if (!layer.is_closed) {
    Pop();
    return ClosingSeam();
  }
  if (token.kind == kName && token.symbol->is_expanding) token.never_expands = true;
  return token;
}

Token Expander::Paste(Token left) {
  const Token seam = OpeningSeam(left);
  Layer& layer = layers_.back();
  while (left.pastes) {
    const Token right = layer.next < layer.tokens.size() ? layer.tokens[layer.next++] : Token{};
    const Token pasted = cursor_.Spell(Concat(left.text(), right.text()));
    if (pasted.kind == kOdd || right.symbol == nullptr) {
      refusal_.Because("## gives no token");
      return {};
    }
    work_ += pasted.text().size();
    left.symbol = pasted.symbol;
    left.kind = pasted.kind;
    left.never_expands = false;
    left.pastes = right.pastes;
  }
  last_special_.reset();
  PushCopy(left);
  return seam;
}

Token Expander::Next() {
  const Token token = Fetch(false);
  if (token.kind != kName) return token;
  const Macro* macro = reads_.Look(token.symbol);
  if (macro == nullptr || token.never_expands) return token;
  if (!is_in_macro()) {
    outermost_takes_arguments_ = macro->takes_arguments;
    outermost_line_ = token.line;
    work_ = 0;
  }
  if (++calls_ > kMaxNestedCalls) refusal_.Because("macros nest too deeply");
  const bool entered = Enter(token, *macro);
  --calls_;
  return entered ? OpeningSeam(token) : token;
}

Token Expander::NextSpelled() {
  Token token = Next();
  while (token.kind == kSeam) token = Next();
  return token;
}

Token Expander::NextUnexpanded() {
  Token token = Fetch(false);
  while (token.kind == kSeam) token = Fetch(false);
  return token;
}

bool Expander::Enter(const Token& name, const Macro& macro) {
  if (macro.special != Special::kNo) {
    if (macro.special == Special::kPragma && open_arguments_ > 0) return false;
    PushCopy(surroundings_.Evaluate(name, *this));
    if (macro.special != Special::kPragma) last_special_ = name.system;
    return true;
  }
  Arguments arguments;
  if (macro.takes_arguments) {
    if (!FindOpening()) return false;
    arguments = ReadArguments(macro);
  }
  if (!macro.is_usable) refusal_.Because(Concat("the macro ", name.text(), " is unusual"));
  if (refusal_) return true;
  Push(Substitute(name, macro, arguments), name.symbol);
  for (Argument& argument : arguments) {
    Recycle(std::move(argument.written));
    if (argument.expanded) Recycle(*std::move(argument.expanded));
  }
  return true;
}

bool Expander::FindOpening() {
  std::optional<Spacing> spacing;
  while (!layers_.empty()) {
    const Token token = Fetch(false);
    if (token.Is("(")) return true;
    if (token.kind != kSeam) {
      if (token.kind != kEnd) --layers_.back().next;
      break;
    }
    spacing = token.seam.Apply(spacing.value_or(Spacing::kOpen));
  }
  if (layers_.empty() && surroundings_.ReadOpening()) return true;
  if (spacing == Spacing::kOpen) {
    PushCopy(ClosingSeam());
  } else if (spacing) {
    PushCopy(OpeningSeam({.is_spaced = spacing == Spacing::kSpace}));
  }
  return false;
}

Expander::Arguments Expander::ReadArguments(const Macro& macro) {
  const size_t wanted = macro.parameters.size();
  Arguments arguments;
  arguments.push_back({NewBuffer()});
  for (size_t depth = 1; depth > 0;) {
    const Token token = Fetch(true);
    Tokens& written = arguments.back().written;
    if (token.kind == kEnd) {
      refusal_.Because(Concat("the arguments of ", macro.name->text, " do not end"));
      return {};
    }
    if (token.Is("(")) ++depth;
    if (token.Is(")")) --depth;
    const bool takes_commas = macro.is_variadic && arguments.size() == wanted;
    if (depth == 0 || (depth == 1 && !takes_commas && token.Is(","))) {
      if (!written.empty() && written.back().kind == kSeam) written.pop_back();
      if (depth > 0) arguments.push_back({NewBuffer()});
    } else if (token.kind != kSeam || !written.empty()) {
      Add(written, token);
    }
  }
  if (arguments.size() == 1 && arguments[0].written.empty()) {
    if (wanted == 0) return arguments;
    arguments[0].is_missing = wanted == 1 && !cursor_.shared.dialect.is_strict;
  }
  if (macro.is_variadic && arguments.size() + 1 == wanted) {
    arguments.push_back({.written = NewBuffer(), .is_missing = true});
  }
  if (arguments.size() != wanted) {
    refusal_.Because(Concat(macro.name->text, " has the wrong number of arguments"));
  }
  return arguments;
}

const Tokens& Expander::Expanded(Argument& argument) {
  if (argument.expanded) return *argument.expanded;
  const auto may_expand = [&](const Token& token) {
    return token.kind == kName && reads_.Look(token.symbol) != nullptr;
  };
  if (llvm::none_of(argument.written, may_expand)) return argument.written;
  const size_t below = layers_.size();
  PushCopy(argument.written, /*is_closed=*/true);
  Tokens result = NewBuffer();
  ++open_arguments_;
  for (Token token = Next(); token.kind != kEnd; token = Next()) Add(result, token);
  --open_arguments_;
  while (layers_.size() > below) Pop();
  return argument.expanded.emplace(std::move(result));
}

Token Expander::Quote(const Tokens& argument) {
  std::string text = "\"";
  Spacing spacing = Spacing::kOpen;
  for (const Token& token : argument) {
    if (token.kind == kSeam) {
      spacing = token.seam.Apply(spacing);
      continue;
    }
    const bool is_spaced = spacing == Spacing::kOpen ? token.is_spaced : spacing == Spacing::kSpace;
    if (is_spaced && text.size() > 1) text += ' ';
    spacing = Spacing::kOpen;
    for (const char c : token.text()) {
      if (c == '"' || c == '\\' || c == '\n') text += '\\';
      text += c == '\n' ? 'n' : c;
    }
  }
  work_ += text.size();
  Token string = cursor_.Spell(text + '"');
  string.system = last_special_.value_or(string.system);
  return string;
}

void Expander::AddArgument(const Macro& macro, size_t index, Argument& argument, Tokens& result) {
  const Token& parameter = macro.body[index];
  const bool is_pasted_on = index > 0 && macro.body[index - 1].pastes;
  ArrayRef<Token> tokens = argument.written;
  if (parameter.is_quoted) {
    if (!argument.quoted) argument.quoted = Quote(argument.written);
    tokens = *argument.quoted;
  } else if (!parameter.pastes && !is_pasted_on) {
    tokens = Expanded(argument);
  } else if (!parameter.pastes && !result.empty()) {
    // In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if the arguments are missing.
    const bool is_after_comma =
        macro.is_variadic && result.back().Is(",") && parameter.symbol == macro.parameters.back();
    if (is_after_comma || tokens.empty()) result.back().pastes = false;
    if (is_after_comma && argument.is_missing) result.pop_back();
  }
  if (index > 0 && !is_pasted_on) Add(result, OpeningSeam(parameter));
  for (const Token& token : tokens) Add(result, token);
  if (!parameter.pastes) {
    Add(result, ClosingSeam());
  } else if (!tokens.empty()) {
    result.back().pastes = true;
  }
}

Tokens Expander::Substitute(const Token& name, const Macro& macro, Arguments& arguments) {
  Tokens result = NewBuffer();
  for (const auto& [index, token] : llvm::enumerate(macro.body)) {
    if (token.kind == kParameter) {
      AddArgument(macro, index, arguments[token.parameter], result);
    } else {
      result.push_back(token);
      if (token.is_builtin) result.back().system = name.system;
    }
    if (result.size() > kMaxTokensForOneMacro) break;
  }
  for (Token& token : result) {
    if (token.kind == kSeam) continue;
    token.line = name.line;
    token.column = name.column;
  }
  return result;
}

}  // namespace gpucc::preprocess
