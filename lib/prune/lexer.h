// Splits preprocessed C++ into tokens and directives, and pairs its brackets.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "lib/prune/names.h"

namespace gpucc::prune {

// Only the distinctions that matter for finding what a declaration declares.
enum class Kind : uint8_t {
  kEnd,
  kIdentifier,
  kLiteral,
  kSuffixedLiteral,  // Its name is that of the literal operator.
  kOther,

  kOpenParen,
  kOpenSquare,
  kOpenBrace,
  kClose,
  kLess,
  kGreater,  // ">>" is two of them.
  kScope,
  kSemicolon,
  kComma,
  kColon,
  kAssign,
  kDot,
  kArrow,
  kEllipsis,
  kTilde,
  kStar,
  kAmpersand,
  kAndOr,

  kAsm,
  kAttribute,
  kBuiltinType,
  kCatch,
  kClassKey,
  kConcept,
  kConstexpr,
  kEnum,
  kException,  // noexcept, throw
  kExplicit,
  kExtern,
  kInline,
  kMemberSpecifier,  // friend, virtual, mutable
  kNamespace,
  kOperator,
  kQualifier,  // And other words that change nothing here: const, typename, __extension__.
  kRequires,
  kStatic,
  kTemplate,
  kTry,
  kTypedef,
  kTypeof,  // A type made from what is in parentheses: decltype.
  kUsing,
  kOtherKeyword,
};

struct Token {
  uint32_t offset;
  uint32_t size;
  uint32_t link;  // An identifier's name, or the index of the bracket that closes this one.
  Kind kind;
  bool vetted;

  bool opens() const { return kind >= Kind::kOpenParen && kind <= Kind::kOpenBrace; }
};

// A place in the source files, as a line marker gives it.
struct Place {
  uint64_t line = 1;
  StringRef file;   // With its quotes.
  StringRef flags;  // Those that last: "", " 3" or " 3 4".
};

struct Directive {
  enum Role {
    kMarker,
    kIncludeMarker,  // Enters or leaves a file, or names the main one.
    kState,          // Holds for all that follows.
    kBinding,        // Holds for the next declaration or statement.
    kUnknown,
  };
  Role role;
  uint32_t offset;
  uint32_t size;        // Without the line feed.
  uint32_t next_token;  // An index.
  Place place;          // For a marker, that of the next line.
};

struct LexedText {
  std::vector<Token> tokens;  // The last is kEnd.
  std::vector<Directive> directives;
  std::vector<Name> named_by_pragmas;
};

// Gets a file's name as its line marker spells it, without the quotes.
using IsVetted = std::function<bool(StringRef file, bool is_system_header)>;

// Fails for text that no compiler would accept: an open literal or comment, unpaired brackets.
std::optional<LexedText> Lex(StringRef text, const IsVetted& is_vetted, NameTable& names);

// Adds whatever looks like an identifier in any kind of text.
void AddWords(StringRef text, NameTable& names, std::vector<Name>& words);

// For a token that follows `operator`: "&" for "bitand", "[" for "<:", and most as they are.
StringRef UsualSpelling(StringRef punctuator);

// The name of `operator""SUFFIX`.
Name LiteralOperatorName(StringRef suffix, NameTable& names);

}  // namespace gpucc::prune
