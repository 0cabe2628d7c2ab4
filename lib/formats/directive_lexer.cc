#include "lib/formats/directive_lexer.h"

#include "lib/support/find_word.h"

namespace gpucc {
namespace {

constexpr size_t kMaxRawDelimiter = 16;

// Each of the next three gives the length of the token that `text` starts with.

size_t NumberLength(StringRef text) {
  size_t at = 1;
  for (; at < text.size(); ++at) {
    const char c = text[at];
    const bool is_sign = (c == '+' || c == '-') && StringRef("eEpP").contains(text[at - 1]);
    const bool separates_digits =
        c == '\'' && at + 1 < text.size() && IsIdentifierCharacter(text[at + 1]);
    if (!IsIdentifierCharacter(c) && c != '.' && !is_sign && !separates_digits) break;
  }
  return at;
}

// A literal that is never closed takes the rest of its line.
size_t QuotedLength(StringRef text) {
  size_t at = 1;
  for (bool is_escaped = false; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == text[0] && !is_escaped) return at + 1;
    is_escaped = text[at] == '\\' && !is_escaped;
  }
  return at;
}

// From the opening quote.
size_t RawStringLength(StringRef text) {
  const size_t open = text.take_front(kMaxRawDelimiter + 2).find('(');
  if (open == StringRef::npos) return QuotedLength(text);
  const std::string closer = Concat(")", text.slice(1, open), "\"");
  const size_t close = text.find(closer, open);
  return close == StringRef::npos ? text.size() : close + closer.size();
}

size_t TokenLength(StringRef text) {
  if (llvm::isDigit(text[0])) return NumberLength(text);
  if (text[0] == '"' || text[0] == '\'') return QuotedLength(text);
  if (!IsIdentifierCharacter(text[0])) return 1;
  const StringRef word = text.take_while(IsIdentifierCharacter);
  const StringRef after = text.drop_front(word.size());
  const bool is_raw = after.starts_with("\"") && IsOneOf(word, {"R", "LR", "uR", "UR", "u8R"});
  return word.size() + (is_raw ? RawStringLength(after) : 0);
}

}  // namespace

std::string LogicalLines(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  std::string with_line_feeds;
  if (text.contains('\r')) {
    with_line_feeds = ReplaceAll(text, "\r\n", "\n");
    std::ranges::replace(with_line_feeds, '\r', '\n');
    text = with_line_feeds;
  }
  std::string joined;
  joined.reserve(text.size());
  for (size_t at = 0; (at = text.find('\\', at)) != StringRef::npos;) {
    // Blanks may stand between the backslash and the end of the line.
    StringRef after = text.drop_front(at + 1).ltrim(kDirectiveBlanks);
    if (after.consume_front("\n")) {
      joined += text.take_front(std::exchange(at, 0));
      text = after;
    } else {
      ++at;
    }
  }
  joined += text;
  return joined;
}

std::optional<std::string> WithoutTrigraphs(StringRef text) {
  constexpr StringRef kThirdCharacters = "=/'()!<>-";
  constexpr StringRef kMeanings = "#\\^[]|{}~";
  std::string replaced;
  size_t copied = 0;
  for (size_t at = 0; (at = FindWord(text, "??", at)) < text.size() && at + 2 < text.size(); ++at) {
    const size_t which = kThirdCharacters.find(text[at + 2]);
    if (which == StringRef::npos) continue;
    (replaced += text.slice(copied, at)) += kMeanings[which];
    copied = at + 3;
  }
  if (copied == 0) return std::nullopt;
  replaced += text.substr(copied);
  return replaced;
}

bool IsIdentifierCharacter(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '$' || !llvm::isASCII(c);
}

void DirectiveLexer::SkipBlanks() {
  while (!rest_.empty()) {
    if (kDirectiveBlanks.contains(rest_[0])) {
      rest_ = rest_.drop_front();
    } else if (rest_.consume_front("/*")) {
      rest_ = rest_.split("*/").second;
    } else if (rest_.starts_with("//")) {
      rest_ = rest_.substr(rest_.find('\n'));
    } else {
      return;
    }
  }
}

bool DirectiveLexer::AtEnd() {
  SkipBlanks();
  return rest_.empty() || rest_[0] == '\n';
}

StringRef DirectiveLexer::Next() {
  if (AtEnd()) return "";
  const StringRef token = rest_.take_front(TokenLength(rest_));
  rest_ = rest_.drop_front(token.size());
  return token;
}

bool DirectiveLexer::Take(char c) { return !AtEnd() && rest_.consume_front(StringRef(&c, 1)); }

std::optional<StringRef> DirectiveLexer::TakeHeaderName() {
  if (AtEnd() || (rest_[0] != '"' && rest_[0] != '<')) return std::nullopt;
  const size_t end = rest_.find_first_of(rest_[0] == '"' ? "\"\n" : ">\n", 1);
  if (end == StringRef::npos || rest_[end] == '\n') {
    rest_ = rest_.substr(end);
    return std::nullopt;
  }
  return std::exchange(rest_, rest_.drop_front(end + 1)).take_front(end + 1);
}

}  // namespace gpucc
