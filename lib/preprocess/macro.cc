#include "lib/preprocess/macro.h"

namespace gpucc::preprocess {
namespace {

using enum Kind;

constexpr size_t kMaxParameters = 4096;

bool Take(ArrayRef<Token>& tokens, StringRef punctuator) {
  if (tokens.empty() || !tokens[0].Is(punctuator)) return false;
  tokens = tokens.drop_front();
  return true;
}

// From after the opening parenthesis.
bool ReadParameters(ArrayRef<Token>& tokens, Symbols& symbols, Macro& macro) {
  if (Take(tokens, ")")) return true;
  do {
    const bool is_named = !tokens.empty() && tokens[0].kind == kName;
    Symbol* name = is_named ? tokens[0].symbol : symbols.Intern("__VA_ARGS__");
    if (is_named) tokens = tokens.drop_front();
    macro.is_variadic = Take(tokens, "...");
    if ((!is_named && !macro.is_variadic) || llvm::is_contained(macro.parameters, name) ||
        macro.parameters.size() == kMaxParameters) {
      return false;
    }
    macro.parameters.push_back(name);
  } while (!macro.is_variadic && Take(tokens, ","));
  return Take(tokens, ")");
}

bool ReadBody(ArrayRef<Token> tokens, Macro& macro) {
  Tokens& body = macro.body;
  for (Token token : tokens) {
    const auto parameter = llvm::find(macro.parameters, token.symbol);
    const bool after_hash = macro.takes_arguments && !body.empty() && body.back().Is("#");
    if (parameter != macro.parameters.end()) {
      token.kind = kParameter;
      token.parameter = parameter - macro.parameters.begin();
    } else if (token.kind == kOdd || IsOneOf(token.text(), {"__VA_OPT__", "__VA_ARGS__"})) {
      macro.is_usable = false;
    }
    if (after_hash) {
      if (token.kind != kParameter && token.text() != "__VA_OPT__") return false;
      token.is_quoted = true;
      token.is_spaced = body.back().is_spaced;
      body.back() = token;
    } else if (token.Is("##")) {
      if (body.empty()) return false;
      body.back().pastes = true;
    } else {
      body.push_back(token);
    }
  }
  if (body.empty()) return true;
  body.front().is_spaced = false;
  return !body.back().pastes && !(macro.takes_arguments && body.back().Is("#"));
}

}  // namespace

std::optional<Macro> ParseMacro(ArrayRef<Token> tokens, Symbols& symbols) {
  if (tokens.empty() || tokens[0].kind != kName || tokens[0].text() == "defined") {
    return std::nullopt;
  }
  Macro macro{.name = tokens[0].symbol};
  tokens = tokens.drop_front();
  macro.takes_arguments = !tokens.empty() && !tokens[0].is_spaced && Take(tokens, "(");
  if (macro.takes_arguments && !ReadParameters(tokens, symbols, macro)) return std::nullopt;
  if (!ReadBody(tokens, macro)) return std::nullopt;
  return macro;
}

bool AreAlike(const Macro& a, const Macro& b) {
  return a.takes_arguments == b.takes_arguments && a.is_variadic == b.is_variadic &&
         a.parameters == b.parameters &&
         std::ranges::equal(a.body, b.body, [](const Token& x, const Token& y) {
           return x.symbol == y.symbol && x.is_spaced == y.is_spaced && x.pastes == y.pastes &&
                  x.is_quoted == y.is_quoted;
         });
}

}  // namespace gpucc::preprocess
