// What a #define says.
#pragma once

#include <optional>

#include "lib/preprocess/token.h"

namespace gpucc::preprocess {

// A macro that the preprocessor works out itself.
enum class Special : uint8_t {
  kNo,
  kFile,
  kLine,
  kCounter,
  kPragma,
  kHasInclude,
  kHasIncludeNext,
  kQuestion,  // Only the compiler can answer it, as with __has_builtin.
  kUnsupported,
};

// Not every gcc has them all.
inline constexpr std::pair<StringRef, Special> kSpecialMacros[] = {
    {"__FILE__", Special::kFile},
    {"__LINE__", Special::kLine},
    {"__COUNTER__", Special::kCounter},
    {"_Pragma", Special::kPragma},
    {"__has_include", Special::kHasInclude},
    {"__has_include_next", Special::kHasIncludeNext},
    {"__has_attribute", Special::kQuestion},
    {"__has_builtin", Special::kQuestion},
    {"__has_c_attribute", Special::kQuestion},
    {"__has_cpp_attribute", Special::kQuestion},
    {"__has_extension", Special::kQuestion},
    {"__has_feature", Special::kQuestion},
    {"__has_embed", Special::kUnsupported},
    {"__BASE_FILE__", Special::kUnsupported},
    {"__DATE__", Special::kUnsupported},
    {"__FILE_NAME__", Special::kUnsupported},
    {"__INCLUDE_LEVEL__", Special::kUnsupported},
    {"__TIME__", Special::kUnsupported},
    {"__TIMESTAMP__", Special::kUnsupported},
};

struct Macro {
  Symbol* name = nullptr;
  std::vector<Symbol*> parameters;
  Tokens body;  // Without # and ##, which are flags of their operands.
  bool takes_arguments = false;
  bool is_variadic = false;
  bool is_usable = true;  // It has no odd token and no __VA_OPT__.
  Special special = Special::kNo;
};

// From the tokens after `define`. Fails where gcc would.
std::optional<Macro> ParseMacro(ArrayRef<Token> tokens, Symbols& symbols);

// Whether one may follow the other with no #undef.
bool AreAlike(const Macro& a, const Macro& b);

}  // namespace gpucc::preprocess
