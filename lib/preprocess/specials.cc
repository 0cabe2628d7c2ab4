#include "lib/preprocess/specials.h"

#include "lib/preprocess/pragmas.h"

namespace gpucc::preprocess {
namespace {

using enum Kind;

// What is between the parentheses, expanded but for a header's name in angles.
Tokens ReadOperands(Cursor& cursor, Expander& expander) {
  Tokens tokens;
  if (expander.NextSpelled().Is("(")) {
    for (Token token = expander.NextSpelled(); token.kind != kEnd;) {
      if (token.Is(")")) return tokens;
      tokens.push_back(token);
      const bool is_verbatim = tokens[0].Is("<") && expander.is_reading_directive();
      token = is_verbatim ? expander.NextUnexpanded() : expander.NextSpelled();
    }
  }
  cursor.refusal.Because("a built-in macro lacks its operand");
  return {};
}

std::string Ask(Shared& shared, const std::string& question, StringRef guess) {
  if (const auto known = shared.answers.find(question); known != shared.answers.end()) {
    return known->second;
  }
  shared.guesses[question] = guess;
  shared.reads.Spoil();
  return guess.str();
}

std::string ValueOf(Cursor& cursor, const Token& name, Expander& expander) {
  const Special special = name.symbol->macro->special;
  switch (special) {
    case Special::kFile: {
      std::string path = Concat("\"", cursor.frame().path, "\"");
      if (!cursor.shared.dialect.maps_paths) return path;
      return Ask(cursor.shared, Concat("#line 1 ", path, "\n__FILE__"), path);
    }
    case Special::kLine:
      return std::to_string(expander.outermost_takes_arguments() ? name.line
                                                                 : expander.outermost_line());
    case Special::kCounter:
      cursor.shared.reads.Spoil();
      return std::to_string(cursor.counter++);
    case Special::kHasInclude:
    case Special::kHasIncludeNext: {
      cursor.shared.reads.Spoil();  // The search changes what Headers knows, so it must be redone.
      const Tokens header = ReadOperands(cursor, expander);
      // gcc looks for no header after `0 &&`, but it still reads <a/*b> as a name.
      if (!expander.counts()) {
        cursor.SpellHeaderName(header);
        return "0";
      }
      return cursor.FindHeader(header, special == Special::kHasIncludeNext) ? "1" : "0";
    }
    case Special::kQuestion: {
      std::string undefinitions;
      std::string operand;
      for (const Token& token : ReadOperands(cursor, expander)) {
        if (token.kind == kName) undefinitions += Concat("#undef ", token.text(), "\n");
        if (token.kind != kName && !token.Is("::")) cursor.refusal.Because("a query is unusual");
        operand += Concat(" ", token.text());
      }
      if (cursor.refusal) return "0";
      return Ask(cursor.shared, Concat(undefinitions, name.text(), "(", operand, ")"), "0");
    }
    default:
      cursor.refusal.Because(Concat("only gcc knows ", name.text()));
      return "0";
  }
}

Token RunPragma(Cursor& cursor, const Token& name, Expander& expander) {
  const uint32_t line = cursor.line_opener.line;
  const Tokens operands = ReadOperands(cursor, expander);
  if (cursor.line_opener.line != line) cursor.refusal.Because("a _Pragma takes several lines");
  return RunPragmaOperator(cursor, name, operands.size() == 1 ? operands[0].text() : "");
}

}  // namespace

Token EvaluateSpecial(Cursor& cursor, const Token& name, Expander& expander, bool in_directive) {
  const Special special = name.symbol->macro->special;
  const bool needs_directive =
      special == Special::kHasInclude || special == Special::kHasIncludeNext;
  if (in_directive ? special == Special::kPragma : needs_directive) {
    cursor.refusal.Because(Concat(name.text(), " is out of place"));
    return {};
  }
  if (special == Special::kPragma) return RunPragma(cursor, name, expander);
  Token token = cursor.Spell(ValueOf(cursor, name, expander));
  token.line = name.line;
  token.column = name.column;
  token.system = name.system;
  token.is_builtin = !expander.is_reading_text();
  return token;
}

}  // namespace gpucc::preprocess
