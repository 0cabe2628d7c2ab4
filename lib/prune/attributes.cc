#include "lib/prune/attributes.h"

#include "llvm/ADT/DenseSet.h"

namespace gpucc::prune {
namespace {

using enum Kind;

bool IsHarmless(StringRef attribute) {
  static const auto words = llvm::split(
      "abi_tag access aligned alloc_align alloc_size always_inline artificial cold const "
      "cudart_builtin deprecated device_builtin diagnose_if enable_if error fallthrough "
      "format format_arg gnu gnu_inline grid_constant host launch_bounds leaf likely malloc "
      "may_alias maybe_unused mode no_sanitize no_unique_address nodebug nodiscard noinline "
      "nonnull nonstring noreturn nothrow nv_pure packed preferred_name pure "
      "returns_nonnull returns_twice sentinel unlikely unused vector_size visibility "
      "warn_unused_result warning",
      ' ');
  static const llvm::DenseSet<StringRef> harmless(words.begin(), words.end());
  return harmless.contains(attribute);
}

}  // namespace

Attributes ReadAttributes(const Tokens& tokens, Span declaration) {
  Attributes attributes;
  for (Index i = declaration.begin; i < declaration.end; ++i) {
    const bool is_gnu = tokens.Is(i, kAttribute) && tokens.text(i) != "alignas";
    const bool is_standard = tokens.Is(i, kOpenSquare) && tokens.Is(i + 1, kOpenSquare);
    if (!is_gnu && !is_standard) continue;
    if (is_gnu && !(tokens.Is(i + 1, kOpenParen) && tokens.Is(i + 2, kOpenParen))) {
      attributes.unknown = true;
      continue;
    }
    for (Index j = i + (is_gnu ? 3 : 2); !tokens.Is(j, kClose) && !tokens.Is(j, kEnd);
         j = tokens.Next(j)) {
      const StringRef word = tokens.text(j).trim('_');
      if (word.empty() || !llvm::isAlpha(word[0])) continue;
      if (word == "global") {
        attributes.kernel = true;
      } else if (IsOneOf(word, {"device", "constant", "shared", "managed"})) {
        attributes.device_memory = true;
      } else {
        attributes.unknown |= !IsHarmless(word);
      }
    }
  }
  return attributes;
}

}  // namespace gpucc::prune
