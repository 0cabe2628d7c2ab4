#include "lib/prune/namespaces.h"

namespace gpucc::prune {

Scope Namespaces::Enter(const Scope& outer, Name name, bool is_inline, Use realm) {
  const auto [entry, is_new] = scopes_.try_emplace({outer.id, name}, outer);
  Scope& scope = entry->second;
  if (!is_new) return scope;
  scope.id = scopes_.size();
  if (outer.id == 0) {
    scope.library = scope.id;
    scope.realm = realm;
  }
  // A namespace can be reopened without the inline ones around it. Every pass gets the same name.
  const Name key = names_.Intern(Concat("namespace ", outer.searched.value_or(0), " ", name));
  if (is_inline) inline_.insert(key);
  if (inline_.contains(key)) return scope;
  scope.searched = key;
  Conditions named = {UsesAsScope(name, outer.realm)};
  if (outer.searched) {
    named.push_back({*outer.searched});
    implications_.push_back({{{*scope.searched}}, *outer.searched});
  }
  implications_.push_back({std::move(named), *scope.searched});
  return scope;
}

}  // namespace gpucc::prune
