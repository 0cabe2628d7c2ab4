// What the compiler makes of a declaration even if nothing uses it.
#pragma once

#include "lib/prune/attributes.h"
#include "lib/prune/declaration.h"

namespace gpucc::prune {

// Whether the compiler emits nothing for the declaration while it is unused.
bool IsInert(const Declaration& declaration, const Attributes& attributes);

// Whether the member of `owner` matters although nothing names that class: an inline variable, or
// the definition of a friend that can be declared and called without it.
bool MattersWithoutItsClass(const Tokens& tokens, const Declaration& member, Name owner);

// Whether merely compiling it could instantiate a function template. The members of a class are
// not looked at. `declaration` is missing if `span` could not be read.
bool HasCode(const Tokens& tokens, Span span, const std::optional<Declaration>& declaration);

// For relocatable code, cicc emits the static variables of device functions that nothing calls.
bool HasStaticLocal(const Tokens& tokens, Span span, const Declaration& declaration);

// Whether it is a device function whose body matters only if cicc generates code for it. That
// excludes constexpr and auto functions, whose bodies can decide a type, and constructors, since
// cicc looks at whether one is empty without generating code for it.
bool HasIsolatedBody(const Tokens& tokens, Span span, const Declaration& declaration);

}  // namespace gpucc::prune
