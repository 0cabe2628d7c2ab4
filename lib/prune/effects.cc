#include "lib/prune/effects.h"

namespace gpucc::prune {
namespace {

using enum Kind;

bool IsAuto(const Tokens& tokens, Index i) {
  return tokens.Is(i, kBuiltinType) && tokens.text(i) == "auto";
}

}  // namespace

bool IsInert(const Declaration& declaration, const Attributes& attributes) {
  if (declaration.is_template || declaration.is_extern_instantiation) return true;
  if (attributes.kernel) return false;
  if (declaration.form == Declaration::kFunction) {
    return !declaration.is_defined || declaration.is_inline || declaration.is_constexpr ||
           declaration.is_static;
  }
  if (declaration.form != Declaration::kVariable) return true;
  if (attributes.device_memory) return false;
  if (declaration.is_extern) return !declaration.is_defined;
  return declaration.is_constexpr && declaration.name->qualifiers.empty();
}

bool MattersWithoutItsClass(const Tokens& tokens, const Declaration& member, Name owner) {
  if (member.form == Declaration::kVariable) {
    return member.is_inline && !member.is_constexpr && !member.is_template;
  }
  if (member.form != Declaration::kFunction || !member.is_friend || !member.is_defined)
    return false;
  for (Index i = member.parameters.begin; i < member.parameters.end; ++i) {
    if (tokens.Is(i, kIdentifier) && tokens.name(i) == owner) return false;
  }
  return true;
}

bool HasCode(const Tokens& tokens, Span span, const std::optional<Declaration>& declaration) {
  if (declaration) {
    if (declaration->is_template || !declaration->is_defined) return false;
    if (declaration->form == Declaration::kFunction) return true;
    if (declaration->form != Declaration::kVariable) return false;
  }
  for (Index i = span.begin; i < span.end; ++i) {
    const bool may_name_function =
        tokens.Is(i, kStar) || tokens.Is(i, kAmpersand) || tokens.Is(i, kLess) || IsAuto(tokens, i);
    if (may_name_function || tokens.Is(i, kOpenParen) || tokens.Is(i, kOpenBrace)) return true;
  }
  return false;
}

bool HasStaticLocal(const Tokens& tokens, Span span, const Declaration& declaration) {
  if (declaration.is_template) return false;
  if (declaration.form == Declaration::kClass) span = declaration.body;
  for (Index i = span.begin; i < span.end; i = tokens.Next(i)) {
    if (!tokens.Is(i, kOpenBrace)) continue;
    for (Index j = i; j < tokens.Next(i); ++j) {
      if (tokens.Is(j, kStatic)) return true;
    }
  }
  return false;
}

bool HasIsolatedBody(const Tokens& tokens, Span span, const Declaration& declaration) {
  if (declaration.form != Declaration::kFunction || declaration.body.end == 0 ||
      declaration.is_constexpr) {
    return false;
  }
  if (!declaration.has_type && !tokens.Is(declaration.name->last, kOperator)) return false;
  const Span head{span.begin, declaration.body.begin};
  if (!ReadAttributes(tokens, head).device_memory) return false;
  for (Index i = head.begin; i < head.end; ++i) {
    if (IsAuto(tokens, i)) return false;
  }
  // A launch instantiates its kernel wherever it stands.
  for (Index i = head.end; i < span.end; ++i) {
    if (tokens.Is(i, kLess) && tokens.text(i - 1) == "<<") return false;
  }
  return true;
}

}  // namespace gpucc::prune
