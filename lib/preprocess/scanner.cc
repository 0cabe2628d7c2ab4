#include "lib/preprocess/scanner.h"

#include <array>

namespace gpucc::preprocess {
namespace {

using enum Kind;

constexpr size_t kMaxRawDelimiter = 16;
constexpr size_t kMaxColumn = UINT16_MAX;

constexpr std::array<bool, 256> kInWord = [] {
  std::array<bool, 256> table{};
  for (const char c :
       std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")) {
    table[c] = true;
  }
  return table;
}();

bool IsInWord(char c) { return kInWord[static_cast<unsigned char>(c)]; }

// For gcc, these too can be in a name.
bool IsOddInWord(const char* at) {
  return *at == '$' || !llvm::isASCII(*at) || (*at == '\\' && llvm::toLower(at[1]) == 'u');
}

const char* SkipWord(const char* at) {
  while (IsInWord(*at)) ++at;
  return at;
}

// After a literal's closing quote.
const char* SkipSuffix(const char* at) { return llvm::isDigit(*at) ? at : SkipWord(at); }

}  // namespace

void Scanner::PassSplices() {
  for (; !splices_.empty() && splices_.front() <= at_; splices_ = splices_.drop_front()) {
    ++line_;
    line_start_ = std::max(line_start_, splices_.front());
  }
}

void Scanner::MoveTo(const char* place) {
  const StringRef passed(at_, place - at_);
  if (const size_t last = passed.rfind('\n'); last != StringRef::npos) {
    line_ += passed.count('\n');
    line_start_ = at_ + last + 1;
  }
  at_ = place;
}

// A comment that never ends is not skipped, and is then read as a kOdd token.
void Scanner::SkipBlockComment() {
  const StringRef rest(at_, end_ - at_);
  size_t slash = 2;
  do {
    slash = rest.find('/', slash + 1);
  } while (slash != StringRef::npos && rest[slash - 1] != '*');
  if (slash != StringRef::npos) MoveTo(at_ + slash + 1);
}

void Scanner::SkipBlanks(bool lines_too) {
  while (true) {
    const char* const before = at_;
    if (*at_ == '\n' && lines_too) {
      line_start_ = ++at_;
      ++line_;
      starts_line_ = true;
      is_spaced_ = false;
      continue;
    }
    while (*at_ == ' ' || *at_ == '\t' || *at_ == '\f' || *at_ == '\v') ++at_;
    if (*at_ == '/' && at_[1] == '*') SkipBlockComment();
    if (*at_ == '/' && at_[1] == '/') {
      const void* line_end = memchr(at_, '\n', end_ - at_);
      at_ = line_end != nullptr ? static_cast<const char*>(line_end) : end_;
    }
    if (at_ == before) return PassSplices();
    is_spaced_ = true;
  }
}

bool Scanner::AtLineEnd() {
  SkipBlanks(false);
  return at_ == end_ || *at_ == '\n';
}

bool Scanner::AtTextEnd() {
  SkipBlanks(true);
  return at_ == end_ || (starts_line_ && *at_ == '#' && at_[1] != '#');
}

Token Scanner::Next(StringRef& text) {
  SkipBlanks(true);
  const char* const begin = at_;
  Token token{.line = line_,
              .column = static_cast<uint16_t>(std::min<size_t>(at_ - line_start_ + 1, kMaxColumn)),
              .is_spaced = std::exchange(is_spaced_, false),
              .starts_line = std::exchange(starts_line_, false)};
  if (at_ != end_) token.kind = ReadToken();
  if (token.kind != kPunctuator && IsOddInWord(at_)) {
    token.kind = kOdd;
    while (IsOddInWord(at_)) at_ = SkipWord(at_ + 1);
  }
  text = StringRef(begin, at_ - begin);
  PassSplices();
  return token;
}

Kind Scanner::ReadToken() {
  if (llvm::isDigit(*at_) || (*at_ == '.' && llvm::isDigit(at_[1]))) {
    ReadNumber();
    return kNumber;
  }
  if (IsInWord(*at_) || IsOddInWord(at_)) return ReadWord();
  return *at_ == '"' || *at_ == '\'' ? ReadQuoted() : ReadPunctuator();
}

Kind Scanner::ReadWord() {
  const char* const begin = at_;
  at_ = SkipWord(at_);
  if (*at_ != '"' && *at_ != '\'') return kName;
  const StringRef word(begin, at_ - begin);
  if (*at_ == '"' && IsOneOf(word, {"R", "LR", "uR", "UR", "u8R"})) return ReadRawString();
  return IsOneOf(word, {"L", "u", "U", "u8"}) ? ReadQuoted() : kName;
}

void Scanner::ReadNumber() {
  for (++at_;; ++at_) {
    const char before = llvm::toLower(at_[-1]);
    const bool is_sign =
        (*at_ == '+' || *at_ == '-') && (before == 'e' || before == 'p') && at_[-2] != '\'';
    const bool is_separator = *at_ == '\'' && IsInWord(at_[1]);
    if (!IsInWord(*at_) && *at_ != '.' && !is_sign && !is_separator) return;
  }
}

// A literal with no closing quote takes the rest of the line, comments too, and is kOdd.
Kind Scanner::ReadQuoted() {
  const char quote = *at_++;
  for (; at_ != end_ && *at_ != '\n'; ++at_) {
    if (*at_ == quote) {
      at_ = SkipSuffix(at_ + 1);
      return quote == '"' ? kString : kCharacter;
    }
    if (*at_ == '\\' && at_ + 1 != end_ && at_[1] != '\n') ++at_;
  }
  return kOdd;
}

Kind Scanner::ReadRawString() {
  const StringRef rest(at_ + 1, end_ - at_ - 1);
  const size_t open = rest.take_front(kMaxRawDelimiter + 1).find_first_of("( \\)\t\n");
  if (open == StringRef::npos || rest[open] != '(') {
    ++at_;
    return kOdd;
  }
  const std::string closer = Concat(")", rest.take_front(open), "\"");
  const size_t close = rest.find(closer, open);
  MoveTo(close == StringRef::npos ? end_ : SkipSuffix(rest.begin() + close + closer.size()));
  // In a raw string, a backslash and line feed are part of the value, but Source has removed them.
  const bool is_spliced = !splices_.empty() && splices_.front() < at_;
  return close == StringRef::npos || is_spliced ? kOdd : kString;
}

Kind Scanner::ReadPunctuator() {
  const char first = *at_++;
  const auto take = [&](char c) {
    if (*at_ != c) return false;
    ++at_;
    return true;
  };
  switch (first) {
    case '<':
      if (*at_ == '%') return kOdd;
      if (*at_ == ':' && (at_[1] != ':' || at_[2] == ':' || at_[2] == '>')) return kOdd;
      if (take('=')) {
        if (has_spaceship_) take('>');
        break;
      }
      [[fallthrough]];
    case '>':
      take(first);
      take('=');
      break;
    case '-':
      if (take('>')) {
        take('*');
        break;
      }
      [[fallthrough]];
    case '+':
    case '&':
    case '|':
      if (!take(first)) take('=');
      break;
    case ':':
      if (*at_ == '>') return kOdd;
      [[fallthrough]];
    case '#':
      take(first);
      break;
    case '.':
      if (*at_ == '.' && at_[1] == '.') {
        at_ += 2;
      } else {
        take('*');
      }
      break;
    case '/':
      if (*at_ == '*') {
        MoveTo(end_);
        return kOdd;
      }
      take('=');
      break;
    case '%':
      if (*at_ == ':' || *at_ == '>') return kOdd;
      [[fallthrough]];
    case '*':
    case '^':
    case '!':
    case '=':
      take('=');
      break;
    default:
      return StringRef("(){}[];,?~").contains(first) ? kPunctuator : kOdd;
  }
  return kPunctuator;
}

}  // namespace gpucc::preprocess
