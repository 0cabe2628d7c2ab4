// When name lookup could look into a namespace.
//
// Lookup searches a namespace if code inside it is needed. That covers argument-dependent lookup,
// since the argument's type is declared inside it. It also does if the namespace's name is in use
// and the enclosing namespace is searched.
#pragma once

#include <utility>
#include <vector>

#include "lib/prune/conditions.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace gpucc::prune {

// Puts a name in use once the conditions hold.
struct Implication {
  Conditions conditions;
  Name name;
};

class Namespaces {
 public:
  explicit Namespaces(NameTable& names) : names_(names) {}

  // An unnamed namespace counts as inline. `realm` applies to an outermost one.
  Scope Enter(const Scope& outer, Name name, bool is_inline, Use realm);
  const std::vector<Implication>& implications() const { return implications_; }

 private:
  NameTable& names_;
  llvm::DenseMap<std::pair<uint32_t, Name>, Scope> scopes_;  // By the outer one's id and the name.
  llvm::DenseSet<Name> inline_;
  std::vector<Implication> implications_;
};

}  // namespace gpucc::prune
