#include "lib/preprocess/cursor.h"

#include "llvm/ADT/Hashing.h"

namespace gpucc::preprocess {
namespace {

using enum Kind;

// gcc takes the suffix of "%"PRIu64 for a token of its own, if it is a macro.
StringRef DoubtfulSuffix(const Token& token) {
  if (token.kind != kString && token.kind != kCharacter) return "";
  return token.text().substr(token.text().find_last_of("\"'") + 1);
}

}  // namespace

Token Cursor::Read(Scanner& scanner) {
  StringRef text;
  Token token = scanner.Next(text);
  token.symbol = shared.symbols.Intern(text);
  token.system = frame().system;
  token.is_builtin = frame().is_builtin;
  const StringRef suffix = DoubtfulSuffix(token);
  if (!suffix.empty() && shared.reads.Look(shared.symbols.Intern(suffix))) token.kind = kOdd;
  return token;
}

// These tokens are kept for other passes, so they must not depend on this one's macros.
Tokens Cursor::ReadLine(Scanner scanner) {
  Tokens tokens;
  while (!scanner.AtLineEnd()) {
    Token& token = tokens.emplace_back(Read(scanner));
    if (!DoubtfulSuffix(token).empty()) token.kind = kOdd;
  }
  return tokens;
}

Token Cursor::Spell(const std::string& text) {
  Scanner scanner(text, {}, shared.dialect.has_spaceship);
  Token token = Read(scanner);
  if (token.text().size() != text.size() || text.empty()) token.kind = kOdd;
  token.starts_line = false;
  return token;
}

void Cursor::Watch(const Part& part, uint64_t tokens) {
  if (frame().is_watched)
    watched.push_back(llvm::hash_combine(part.id, tokens, frame().system, warning_pragmas));
}

void Cursor::WatchWarningPragma(uint64_t hash) {
  if (frame().is_watched) warning_pragmas = llvm::hash_combine(warning_pragmas, hash);
}

std::string Cursor::SpellHeaderName(ArrayRef<Token> name) {
  std::string text;
  bool is_spaced = false;
  for (const Token& token : name) {
    is_spaced |= token.is_spaced && !text.empty();
    text += token.text();
  }
  const bool is_quoted = name.size() == 1 && text.starts_with('"') && text.ends_with('"');
  const bool has_angles = text.starts_with('<') && text.find('>') + 1 == text.size();
  // In a header's name a backslash escapes nothing, so gcc may end the name at an earlier quote.
  const bool has_escape = text.find('\\') != std::string::npos;
  if ((!is_quoted && !has_angles) || is_spaced || has_escape || text.size() <= 2) {
    refusal.Because("the name of a header is unusual");
  }
  return text;
}

Header* Cursor::FindHeader(ArrayRef<Token> name, bool is_next) {
  const std::string text = SpellHeaderName(name);
  if (refusal) return nullptr;
  const Directory* start =
      text.starts_with('<') ? headers.for_angles() : headers.Beside(frame().path, frame().system);
  if (is_next) {
    const Directory* own = frame().header->directory;
    start = own != nullptr ? own->next : nullptr;
    if (start == nullptr) refusal.Because("a search for the next header has no start");
  }
  return refusal ? nullptr : headers.Find(StringRef(text).drop_front().drop_back(), start);
}

}  // namespace gpucc::preprocess
