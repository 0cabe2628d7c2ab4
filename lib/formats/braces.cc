#include "lib/formats/braces.h"

#include "lib/formats/code_lines.h"

namespace gpucc {
namespace {

// What has been seen of a declaration before its opening brace.
struct Head {
  StringRef last;  // Its latest token.
  bool opens_scope = false;
  bool has_initialiser = false;
  bool is_special = false;  // See FunctionBody::is_plain.
};

class Matcher {
 public:
  void Read(StringRef line) {
    if (line.starts_with("#")) {
      head_.is_special = true;
      return;
    }
    for (size_t at = 0, end = 0; at < line.size(); at = end) {
      end = at + 1;
      if (line[at] == ' ') continue;
      if (line[at] == '"' || line[at] == '\'') {
        end = SkipLiteral(line, at);
        is_broken_ |= end == StringRef::npos;
      } else if (IsNameCharacter(line[at])) {
        while (end < line.size() && IsNameCharacter(line[end])) ++end;
      }
      const StringRef token = line.slice(at, end);
      if (skipped_depth_ > 0) {
        Skip(token);
      } else {
        Declare(token);
      }
    }
  }

  std::optional<Braces> Finish(StringRef text) {
    if (is_broken_ || skipped_depth_ != 0 || open_scopes_ != 0) return std::nullopt;
    if (gap_ != nullptr) braces_.top_level_gaps.emplace_back(gap_, text.end() - gap_);
    return std::move(braces_);
  }

 private:
  bool MakesSpecial(StringRef token) const {
    if (token == "[") return head_.last == "[";
    return token == "asm" || token.starts_with("__asm") || token.starts_with("__attribute");
  }

  // For a token of a declaration in a namespace or a class.
  void Declare(StringRef token) {
    if (gap_ != nullptr) braces_.top_level_gaps.emplace_back(gap_, token.begin() - gap_);
    gap_ = nullptr;
    if (token == "{") return Open(token);
    if (token == "}") is_broken_ |= --open_scopes_ < 0;
    if (token == "}" || (token == ";" && parentheses_ == 0)) return EndDeclaration(token);
    if (token == "(") ++parentheses_;
    if (token == ")") --parentheses_;
    head_.is_special |= MakesSpecial(token) || token == "constexpr" || token == "consteval" ||
                        token == "auto" || token == "decltype";
    if (parentheses_ == 0) {
      const bool is_template_parameter = head_.last == "<" || head_.last == ",";
      head_.has_initialiser |= token == "=";
      head_.opens_scope |= !is_template_parameter && (token == "namespace" || token == "struct" ||
                                                      token == "class" || token == "union");
    }
    head_.last = token;
  }

  void Open(StringRef brace) {
    const bool ends_as_function = IsOneOf(head_.last, {")", "const", "noexcept", "override"});
    const bool is_linkage_block = head_.last.starts_with("\"");
    if (parentheses_ == 0 && !ends_as_function && (head_.opens_scope || is_linkage_block)) {
      ++open_scopes_;
      head_ = {};
      return;
    }
    skipped_depth_ = 1;
    const bool is_body =
        parentheses_ == 0 && ends_as_function && !head_.opens_scope && !head_.has_initialiser;
    body_ = is_body ? brace.begin() : nullptr;
  }

  // For a token in a body, or between braces of unknown meaning.
  void Skip(StringRef token) {
    head_.is_special |= MakesSpecial(token);
    head_.last = token;
    if (token == "{") ++skipped_depth_;
    if (token != "}" || --skipped_depth_ > 0) return;
    if (body_ != nullptr)
      braces_.bodies.push_back({StringRef(body_, token.end() - body_), !head_.is_special});
    if (parentheses_ == 0) EndDeclaration(token);
  }

  void EndDeclaration(StringRef token) {
    head_ = {};
    if (open_scopes_ == 0) gap_ = token.end();
  }

  Braces braces_;
  Head head_;
  int open_scopes_ = 0;
  int parentheses_ = 0;
  int skipped_depth_ = 0;
  const char* body_ = nullptr;  // The start of the body that is being skipped.
  const char* gap_ = nullptr;   // The start of the top-level gap that the matcher is in.
  bool is_broken_ = false;
};

}  // namespace

bool Braces::IsInBody(const char* place) const {
  const auto body = llvm::partition_point(bodies, [&](auto& b) { return b.text.end() <= place; });
  return body != bodies.end() && body->text.begin() <= place;
}

bool Braces::IsAtTopLevel(const char* place) const {
  const auto gap = llvm::partition_point(top_level_gaps, [&](auto& g) { return g.end() < place; });
  return gap != top_level_gaps.end() && gap->begin() <= place;
}

std::optional<Braces> MatchBraces(StringRef text) {
  Matcher matcher;
  if (!ForEachCodeLine(text, [&](const CodeLine& line) { matcher.Read(line.text); }))
    return std::nullopt;
  return matcher.Finish(text);
}

}  // namespace gpucc
