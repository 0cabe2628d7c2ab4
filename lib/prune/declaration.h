// Reads the shape of a declaration in a namespace or a class: where it ends, and what it declares.
//
// Nothing is known about the names in it, so only the common shapes are read. All others fail.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "lib/prune/tokens.h"
#include "llvm/ADT/SmallVector.h"

namespace gpucc::prune {

// As in `a::b<c>::d<e>`.
struct QualifiedName {
  llvm::SmallVector<Index, 2> qualifiers;
  Index last = 0;                 // An identifier, or `operator`.
  std::optional<Span> arguments;  // Of the last part.
};

struct Declaration {
  enum Form { kClass, kEnum, kAlias, kUsing, kFunction, kDeductionGuide, kVariable };
  Form form = kVariable;
  Index end = 0;

  std::optional<QualifiedName> name;  // A typedef and an unnamed enum have none.
  std::vector<Name> more_names;       // Typedef names, enumerators.
  Span template_parameters;           // Of the innermost template head.
  Span parameters;
  Span body;  // Of a class or a function, without the braces.

  bool has_type = false;  // Before the name.
  bool has_member_specifier = false;
  bool is_friend = false;
  bool has_template_head = false;
  bool is_template = false;              // And no explicit specialization.
  bool is_extern_instantiation = false;  // extern template
  bool is_extern = false;
  bool has_linkage = false;  // extern "C"
  bool is_static = false;
  bool is_inline = false;
  bool is_constexpr = false;
  bool is_defined = false;  // It has a body or an initializer.
};

// Reads the declarations of one namespace or class, in order.
class DeclarationSequence {
 public:
  // Reads the first declaration in `rest`. If that fails, the span may cover later ones too.
  std::pair<Span, std::optional<Declaration>> Read(const Tokens& tokens, Span rest, bool in_class);

 private:
  Index limit_ = 0;  // No declaration that starts before it reaches beyond it.
  bool cut_short_ = false;
};

// Whether only code that spells its name can call it: it is no constructor, operator, friend or
// virtual function.
bool IsPlainMemberFunction(const Tokens& tokens, const Declaration& member);

// The definition of a class that is a member of the one being read.
bool IsPlainMemberClass(const Tokens& tokens, const Declaration& member);

}  // namespace gpucc::prune
