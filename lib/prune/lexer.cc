#include "lib/prune/lexer.h"

#include <array>

namespace gpucc::prune {
namespace {

using enum Kind;

constexpr std::pair<Kind, StringRef> kKeywords[] = {
    {kAsm, "asm __asm __asm__"},
    {kAttribute, "__attribute__ __attribute __declspec alignas"},
    {kBuiltinType,
     "void bool char char8_t char16_t char32_t wchar_t short int long float double signed unsigned "
     "auto __signed__ __int128 _Complex __complex__"},
    {kCatch, "catch"},
    {kClassKey, "class struct union"},
    {kConcept, "concept"},
    {kConstexpr, "constexpr consteval"},
    {kEnum, "enum"},
    {kException, "noexcept throw"},
    {kExplicit, "explicit"},
    {kExtern, "extern"},
    {kInline, "inline __inline __inline__"},
    {kMemberSpecifier, "friend virtual mutable"},
    {kNamespace, "namespace"},
    {kOperator, "operator"},
    {kQualifier,
     "const volatile typename __const __const__ __volatile __volatile__ __restrict __restrict__ "
     "__extension__"},
    {kRequires, "requires"},
    {kStatic, "static"},
    {kTemplate, "template"},
    {kTry, "try"},
    {kTypedef, "typedef"},
    {kTypeof, "decltype __decltype typeof __typeof __typeof__ __underlying_type"},
    {kUsing, "using"},
    {kOtherKeyword,
     "static_assert _Static_assert thread_local __thread constinit register export sizeof alignof "
     "return if else for while true false this new delete default"},
};

// Other spellings of punctuators, which the language treats just like the usual ones.
struct AlternativeToken {
  StringRef spelling;
  StringRef usual;
  Kind kind;
};

constexpr AlternativeToken kAlternativeTokens[] = {
    {"and", "&&", kAndOr},   {"or", "||", kAndOr},     {"bitand", "&", kAmpersand},
    {"compl", "~", kTilde},  {"bitor", "|", kOther},   {"xor", "^", kOther},
    {"not", "!", kOther},    {"not_eq", "!=", kOther}, {"and_eq", "&=", kOther},
    {"or_eq", "|=", kOther}, {"xor_eq", "^=", kOther},
};

// Longest first. Those that are left out are one character, or that and a '='.
constexpr std::pair<StringRef, Kind> kPunctuators[] = {
    {"...", kEllipsis}, {"<=>", kOther},    {"<<=", kOther},     {"->*", kOther}, {"::", kScope},
    {"->", kArrow},     {"<<", kOther},     {"&&", kAndOr},      {"||", kAndOr},  {".*", kOther},
    {"--", kOther},     {"<%", kOpenBrace}, {"<:", kOpenSquare}, {"%>", kClose},  {":>", kClose},
};

constexpr size_t kMaxRawDelimiter = 16;

constexpr std::array<bool, 256> kWordCharacters = [] {
  std::array<bool, 256> table{};
  for (size_t c = 0; c < table.size(); ++c) {
    table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '_' || c == '$' || c == '\\' || c > 127;
  }
  return table;
}();

bool IsWordCharacter(char c) { return kWordCharacters[static_cast<unsigned char>(c)]; }

// Whether any of kPunctuators has it second.
bool MayContinuePunctuator(char c) {
  return c == '.' || c == '=' || c == '<' || c == '>' || c == ':' || c == '&' || c == '|' ||
         c == '*' || c == '-' || c == '%';
}

// The kinds of the punctuators that are one character long, by that character.
constexpr std::array<Kind, 256> kCharacterKinds = [] {
  constexpr std::pair<char, Kind> kKinds[] = {
      {'(', kOpenParen}, {'[', kOpenSquare}, {'{', kOpenBrace}, {')', kClose},
      {']', kClose},     {'}', kClose},      {'<', kLess},      {'>', kGreater},
      {';', kSemicolon}, {',', kComma},      {':', kColon},     {'=', kAssign},
      {'.', kDot},       {'~', kTilde},      {'*', kStar},      {'&', kAmpersand}};
  std::array<Kind, 256> table{};
  table.fill(kOther);
  for (const auto& [character, kind] : kKinds) table[character] = kind;
  return table;
}();

Kind OpenerOf(StringRef closer) {
  if (closer == ")") return kOpenParen;
  return closer == "]" || closer == ":>" ? kOpenSquare : kOpenBrace;
}

// What follows the digits and the exponent.
StringRef SuffixOfNumber(StringRef number) {
  const bool hexadecimal = number.consume_front_insensitive("0x");
  if (!hexadecimal) number.consume_front_insensitive("0b");
  number = number.ltrim(hexadecimal ? "0123456789abcdefABCDEF.'" : "0123456789.'");
  StringRef exponent = number;
  if (!exponent.consume_front_insensitive(hexadecimal ? "p" : "e")) return number;
  exponent = exponent.ltrim("+-");
  return !exponent.empty() && llvm::isDigit(exponent[0]) ? exponent.ltrim("0123456789'") : number;
}

Directive::Role RoleOfPragma(StringRef words) {
  if (StartsWithAny(words, {"nv_exec_check_disable", "hd_warning_disable", "unroll", "GCC unroll",
                            "GCC ivdep"})) {
    return Directive::kBinding;
  }
  const bool is_state =
      StartsWithAny(words, {"GCC diagnostic", "GCC visibility", "GCC system_header",
                            "GCC push_options", "GCC pop_options", "GCC optimize", "GCC target",
                            "clang diagnostic", "nv_diag", "diag_", "pack", "push", "pop"});
  return is_state ? Directive::kState : Directive::kUnknown;
}

class Lexer {
 public:
  Lexer(StringRef text, const IsVetted& is_vetted, NameTable& names)
      : text_(text), is_vetted_(is_vetted), names_(names) {
    for (const auto& [kind, spellings] : kKeywords) {
      for (const StringRef spelling : llvm::split(spellings, ' ')) AddKeyword(spelling, kind);
    }
    for (const AlternativeToken& token : kAlternativeTokens) AddKeyword(token.spelling, token.kind);
  }

  std::optional<LexedText> Run() {
    result_.tokens.reserve(text_.size() / 4);
    bool starts_line = true;
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == ' ' || llvm::isSpace(c)) {
        starts_line |= c == '\n';
        ++at_;
      } else if (c == '#' && starts_line) {
        if (!ReadDirective()) return std::nullopt;
      } else {
        if (!ReadToken()) return std::nullopt;
        starts_line = false;
      }
    }
    if (!open_.empty()) return std::nullopt;
    Add(kEnd, at_);
    return std::move(result_);
  }

 private:
  void AddKeyword(StringRef spelling, Kind kind) {
    const Name name = names_.Intern(spelling);
    keywords_.resize(std::max<size_t>(keywords_.size(), name + 1), kIdentifier);
    keywords_[name] = kind;
  }

  char Peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  StringRef Rest() const { return text_.substr(at_); }

  void Add(Kind kind, size_t begin, uint32_t link = 0) {
    result_.tokens.push_back(
        {static_cast<uint32_t>(begin), static_cast<uint32_t>(at_ - begin), link, kind, vetted_});
  }

  StringRef ReadWord() {
    const char* begin = text_.begin() + at_;
    const char* end = begin;
    while (end != text_.end() && IsWordCharacter(*end)) ++end;
    at_ += end - begin;
    return StringRef(begin, end - begin);
  }

  bool SkipPast(StringRef end) {
    const size_t found = text_.find(end, at_);
    at_ = found == StringRef::npos ? text_.size() : found + end.size();
    return found != StringRef::npos;
  }

  // From the opening quote.
  bool SkipQuoted() {
    const char quote = text_[at_++];
    for (; at_ < text_.size() && text_[at_] != '\n'; ++at_) {
      if (text_[at_] == '\\') {
        ++at_;
      } else if (text_[at_] == quote) {
        ++at_;
        return true;
      }
    }
    return false;
  }

  bool SkipRawString() {
    const StringRef start = text_.substr(at_ + 1, kMaxRawDelimiter + 1);
    const size_t length = start.find('(');
    if (length == StringRef::npos) return false;
    at_ += length + 2;
    return SkipPast(Concat(")", start.take_front(length), "\""));
  }

  void SkipNumber() {
    for (++at_;; ++at_) {
      const char c = Peek();
      const bool is_sign = (c == '+' || c == '-') && StringRef("eEpP").contains(text_[at_ - 1]);
      const bool separates = c == '\'' && IsWordCharacter(Peek(1));
      if (!IsWordCharacter(c) && c != '.' && !is_sign && !separates) return;
    }
  }

  void AddLiteral(size_t begin, StringRef suffix) {
    if (suffix.empty()) return Add(kLiteral, begin);
    Add(kSuffixedLiteral, begin, LiteralOperatorName(suffix, names_));
  }

  bool ReadToken() {
    const size_t begin = at_;
    if (llvm::isDigit(Peek()) || (Peek() == '.' && llvm::isDigit(Peek(1)))) {
      SkipNumber();
      AddLiteral(begin, SuffixOfNumber(text_.slice(begin, at_)));
      return true;
    }
    const StringRef word = ReadWord();
    if (Peek() == '"' || Peek() == '\'') {
      StringRef prefix = word;
      const bool raw = Peek() == '"' && prefix.consume_back("R");
      if (IsOneOf(prefix, {"", "L", "u", "U", "u8"})) {
        if (!(raw ? SkipRawString() : SkipQuoted())) return false;
        AddLiteral(begin, ReadWord());
        return true;
      }
    }
    if (word.empty()) return ReadPunctuator();
    const Name name = names_.Intern(word);
    Add(name < keywords_.size() ? keywords_[name] : kIdentifier, begin, name);
    return true;
  }

  Kind SkipPunctuator() {
    const char first = Peek();
    // In a<::b>, "<:" is no digraph.
    const bool is_less = Rest().starts_with("<::") && Peek(3) != ':' && Peek(3) != '>';
    if (!is_less && MayContinuePunctuator(Peek(1))) {
      for (const auto& [spelling, kind] : kPunctuators) {
        if (spelling[0] != first || !Rest().starts_with(spelling)) continue;
        at_ += spelling.size();
        return kind;
      }
    }
    const bool compound = Peek(1) == '=' && StringRef("+-*/%^&|<>=!").contains(first);
    at_ += compound ? 2 : 1;
    return compound ? kOther : kCharacterKinds[static_cast<unsigned char>(first)];
  }

  bool ReadPunctuator() {
    // Comments survive preprocessing under -C.
    if (Rest().starts_with("//")) {
      at_ = std::min(text_.find('\n', at_), text_.size());
      return true;
    }
    if (Rest().starts_with("/*")) {
      at_ += 2;
      return SkipPast("*/");
    }
    const size_t begin = at_;
    const Kind kind = SkipPunctuator();
    const auto index = static_cast<uint32_t>(result_.tokens.size());
    Add(kind, begin);
    if (result_.tokens.back().opens()) open_.push_back(index);
    if (kind != kClose) return true;
    if (open_.empty()) return false;
    Token& opener = result_.tokens[open_.back()];
    open_.pop_back();
    opener.link = index;
    return opener.kind == OpenerOf(text_.slice(begin, at_));
  }

  bool ReadDirective() {
    const StringRef line = Rest().split('\n').first;
    Directive directive{Directive::kUnknown, static_cast<uint32_t>(at_),
                        static_cast<uint32_t>(line.size()),
                        static_cast<uint32_t>(result_.tokens.size())};
    at_ += line.size();
    StringRef words = line.drop_front().ltrim();
    if (words.consume_front("line")) words = words.ltrim();
    if (!words.consumeInteger(10, place_.line)) {
      if (!ReadMarker(words.trim(), directive)) return false;
    } else if (words.consume_front("pragma")) {
      directive.role = RoleOfPragma(words.ltrim());
      if (directive.role != Directive::kState) AddWords(words, names_, result_.named_by_pragmas);
    } else if (StartsWithAny(words, {"define", "undef", "ident"})) {
      directive.role = Directive::kState;
    } else {
      return false;
    }
    result_.directives.push_back(directive);
    return true;
  }

  // `rest` follows the line number.
  bool ReadMarker(StringRef rest, Directive& directive) {
    directive.role = place_.file.empty() ? Directive::kIncludeMarker : Directive::kMarker;
    if (!rest.empty()) {
      const size_t last_quote = rest.rfind('"');
      if (rest[0] != '"' || last_quote == 0) return false;
      place_.file = rest.take_front(last_quote + 1);
      place_.flags = rest.substr(last_quote + 1);
      if (place_.flags.consume_front(" 1") || place_.flags.consume_front(" 2")) {
        directive.role = Directive::kIncludeMarker;
      }
      // A system macro's expansion is flagged too, so the flag counts only as a file is entered.
      const auto [known, is_new] = vetted_files_.try_emplace(place_.file, false);
      if (is_new) {
        known->second = is_vetted_(place_.file.drop_front().drop_back(), !place_.flags.empty());
      }
      vetted_ = known->second;
    }
    directive.place = place_;
    return true;
  }

  StringRef text_;
  const IsVetted& is_vetted_;
  NameTable& names_;
  std::vector<Kind> keywords_;  // By name.
  llvm::StringMap<bool> vetted_files_;
  size_t at_ = 0;
  Place place_;
  bool vetted_ = false;
  std::vector<uint32_t> open_;
  LexedText result_;
};

}  // namespace

std::optional<LexedText> Lex(StringRef text, const IsVetted& is_vetted, NameTable& names) {
  if (text.size() >= UINT32_MAX) return std::nullopt;
  return Lexer(text, is_vetted, names).Run();
}

void AddWords(StringRef text, NameTable& names, std::vector<Name>& words) {
  while (!(text = text.drop_until(IsWordCharacter)).empty()) {
    const StringRef word = text.take_while(IsWordCharacter);
    const Name name = names.Intern(word);
    words.insert(words.end(), {name, name + kAsScope});
    text = text.drop_front(word.size());
  }
}

StringRef UsualSpelling(StringRef punctuator) {
  for (const AlternativeToken& token : kAlternativeTokens) {
    if (token.spelling == punctuator) return token.usual;
  }
  return punctuator == "<:" ? "[" : punctuator;
}

Name LiteralOperatorName(StringRef suffix, NameTable& names) {
  return names.Intern(std::string("\"\"").append(suffix));
}

}  // namespace gpucc::prune
