#include "lib/preprocess/pragmas.h"

namespace gpucc::preprocess {
namespace {

enum class Pragma : uint8_t {
  kOnce,
  kSystemHeader,
  kPushOrPopMacro,
  kCopied,    // gcc -E does not know it.
  kStreamed,  // gcc -E acts on it and then prints it as it does text.
  kUnsupported,
};

using enum Pragma;

// From this version on, #pragma GCC diagnostic also governs the preprocessor's warnings.
constexpr int kStreamsDiagnostics = 13;

// From this version on, #pragma GCC target and its like change macros under -E too.
constexpr int kDefinesTargetMacros = 14;

Pragma Classify(ArrayRef<Token> tokens, const Dialect& dialect) {
  const auto word = [&](size_t i) { return i < tokens.size() ? tokens[i].text() : ""; };
  if (tokens.empty() ||
      llvm::any_of(tokens, [](auto& token) { return token.kind == Kind::kOdd; })) {
    return kUnsupported;
  }
  if (word(0) == "once") return tokens.size() == 1 ? kOnce : kUnsupported;
  if (IsOneOf(word(0), {"push_macro", "pop_macro"})) {
    const bool is_plain = tokens.size() == 4 && word(1) == "(" && word(2).starts_with("\"") &&
                          word(2).ends_with("\"") && !word(2).contains('\\') && word(3) == ")";
    return is_plain ? kPushOrPopMacro : kUnsupported;
  }
  // gcc expands the macros in these.
  if (IsOneOf(word(0), {"message", "redefine_extname"}) ||
      (dialect.knows_openmp && IsOneOf(word(0), {"omp", "acc"}))) {
    return kUnsupported;
  }
  if (word(0) != "GCC" || IsOneOf(word(1), {"visibility", "unroll", "ivdep"})) return kCopied;
  if (word(1) == "diagnostic") {
    if (dialect.version < kStreamsDiagnostics) return kCopied;
    return word(2) != "ignored" && WarnsInSomePasses(word(3)) ? kUnsupported : kStreamed;
  }
  if (IsOneOf(word(1), {"target", "optimize", "push_options", "pop_options", "reset_options"})) {
    return dialect.version < kDefinesTargetMacros ? kCopied : kUnsupported;
  }
  return word(1) == "system_header" && tokens.size() == 2 ? kSystemHeader : kUnsupported;
}

std::string Spelling(ArrayRef<Token> tokens) {
  std::string text = "#pragma";
  for (const Token& token : tokens) {
    if (token.is_spaced || &token == tokens.begin()) text += ' ';
    text += token.text();
  }
  return text;
}

void Refuse(Cursor& cursor, ArrayRef<Token> tokens) {
  const auto words =
      tokens.take_while([](const Token& token) { return token.kind == Kind::kName; });
  cursor.refusal.Because(Concat("only gcc can carry out ", Spelling(words)));
}

// The whole pragma as one token, with the line and column of `origin`.
Token AsToken(Cursor& cursor, ArrayRef<Token> tokens, Token origin) {
  origin.symbol = cursor.shared.symbols.Intern(Spelling(tokens));
  origin.kind = Kind::kPragma;
  origin.is_spaced = tokens[0].is_spaced;
  return origin;
}

// On pop_macro, gcc parses the saved definition again in the current file. Its tokens so take on
// that file's system-header flag, which shows in the line markers.
void SpellAgain(Cursor& cursor, const Macro& macro) {
  const System system = cursor.frame().system;
  const auto is_from_here = [&](auto& token) {
    return token.system == system && !token.is_builtin;
  };
  if (llvm::all_of(macro.body, is_from_here)) return;
  Macro& copy = cursor.shared.moved_macros.try_emplace({&macro, system}, macro).first->second;
  for (Token& token : copy.body) {
    token.system = system;
    token.is_builtin = false;
  }
  cursor.macros.Define(copy, true);
}

void MoveMacro(Cursor& cursor, ArrayRef<Token> tokens) {
  Symbol* name = cursor.shared.symbols.Intern(tokens[2].text().trim('"'));
  if (tokens[0].text() == "push_macro") {
    cursor.macros.Push(name);
  } else if (cursor.macros.Pop(name) && name->macro != nullptr) {
    SpellAgain(cursor, *name->macro);
  }
}

std::string Unescaped(StringRef literal) {
  std::string text;
  for (size_t i = 0; i < literal.size(); ++i) {
    if (literal.substr(i).starts_with("\\\\") || literal.substr(i).starts_with("\\\"")) ++i;
    text += literal[i];
  }
  return text;
}

}  // namespace

void RunPragmaDirective(Cursor& cursor, const Part& part, ArrayRef<Token> tokens, bool prints) {
  const Pragma pragma = Classify(tokens, cursor.shared.dialect);
  Printer& printer = cursor.printer;
  Frame& frame = cursor.frame();
  switch (pragma) {
    case kOnce:
    case kSystemHeader:
      if (cursor.frames.size() == 1) return Refuse(cursor, tokens);
      printer.StartLine(tokens[0].line, tokens[0].column);
      if (pragma == kOnce) return cursor.headers.AllowOnce(*frame.header);
      if (&part == &frame.source->parts().back()) return Refuse(cursor, tokens);
      frame.system = System::kYes;
      return printer.ChangeFile(frame.path, part.last_line + 1, System::kYes, "");
    case kPushOrPopMacro:
      printer.StartLine(tokens[0].line, tokens[0].column);
      return MoveMacro(cursor, tokens);
    case kCopied:
      if (prints) printer.PrintLine(part.first_line, Spelling(tokens));
      return;
    case kStreamed:
      cursor.WatchWarningPragma(part.id);
      if (prints) printer.PrintDirective(AsToken(cursor, tokens, tokens[0]));
      return;
    case kUnsupported:
      if (prints) Refuse(cursor, tokens);
      return;
  }
}

Token RunPragmaOperator(Cursor& cursor, const Token& name, StringRef literal) {
  if (!literal.consume_front("\"") || !literal.consume_back("\"")) {
    cursor.refusal.Because("_Pragma lacks a plain string");
    return {};
  }
  const std::string text = Unescaped(literal);
  const Tokens tokens = cursor.ReadLine(Scanner(text, {}, cursor.shared.dialect.has_spaceship));
  const Pragma pragma = Classify(tokens, cursor.shared.dialect);
  if (pragma == kStreamed) return AsToken(cursor, tokens, name);
  if (pragma == kCopied) {
    cursor.printer.PrintLine(cursor.frame().line, Spelling(tokens));
  } else if (pragma == kPushOrPopMacro) {
    cursor.shared.reads.Spoil();
    cursor.printer.StartLine(cursor.frame().line, tokens[0].column);
    MoveMacro(cursor, tokens);
  } else {
    Refuse(cursor, tokens);
  }
  cursor.printer.StartLine(cursor.line_opener.line, cursor.line_opener.column);
  return ClosingSeam();
}

}  // namespace gpucc::preprocess
