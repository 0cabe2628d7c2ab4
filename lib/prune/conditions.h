// When a declaration can matter to the rest of the program.
//
// At the least, one of its names must be in use. That alone would keep nearly everything: `swap`,
// `hash` and every operator are in use, and their overloads and specializations name most classes.
// But if nothing names the class template `regex`, no object of such a type can exist. So
// `swap(regex<T>&, regex<T>&)` and `hash<regex<T>>` also wait until `regex` is in use.
#pragma once

#include "lib/prune/declaration.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace gpucc::prune {

// Holds once any of its names is in use.
using Condition = llvm::SmallVector<Name, 4>;
// All must hold. So a declaration with none is always kept.
using Conditions = llvm::SmallVector<Condition, 1>;

// The uses of `name` that could mean a namespace of that name in `realm`.
Condition UsesAsScope(Name name, Use realm);

struct Scope {
  uint32_t id = 0;       // The same each time that the namespace is opened. 0 is the global one.
  uint32_t library = 0;  // The id of the outermost namespace.
  // An invented name that is in use once name lookup could search this namespace. Missing if lookup
  // always can, as for the global namespace.
  std::optional<Name> searched;
  Use realm = kAnyhow;
};

// Must see one text's declarations in order, since it learns from them what kind each name is.
class ConditionFinder {
 public:
  ConditionFinder(NameTable& names, Name every_member)
      : names_(names), every_member_(every_member) {}

  void NoteNamespace(Name name) { meanings_[name] |= kNamespace; }
  Conditions Find(const Tokens& tokens, Span span, const Declaration& declaration,
                  const Scope& scope);
  // The condition that a plain member function or member class has in addition to its class's.
  Condition OfNamedMember(const Tokens& tokens, const Declaration& member) const;

 private:
  // What a name has been declared as so far, in any namespace. kStandIn is an alias, a variable or
  // an enumerator: a name that may stand for something with another name.
  enum Meaning : uint8_t { kNamespace = 1, kClass = 2, kStandIn = 4 };
  using NameSet = llvm::SmallDenseSet<Name, 8>;

  void NoteMeanings(const Tokens& tokens, const Declaration& declaration);
  bool NamesOnlyClasses(const Tokens& tokens, Index i, const NameSet& template_names) const;

  Conditions OfMember(const Tokens& tokens, const Declaration& declaration, Use realm) const;
  Conditions OfFunction(const Tokens& tokens, const Declaration& declaration, const Scope& scope);
  void AddForClasses(const Tokens& tokens, const Declaration& declaration, Span list,
                     Conditions& conditions) const;
  void AddForDeduction(const Tokens& tokens, const Declaration& declaration, Name function,
                       Conditions& conditions) const;

  NameTable& names_;
  Name every_member_;
  llvm::DenseMap<Name, uint8_t> meanings_;
  llvm::DenseSet<std::pair<uint32_t, Name>> functions_;  // By scope.
};

}  // namespace gpucc::prune
