// Which names a stretch of tokens uses, and in which way.
#pragma once

#include <optional>
#include <vector>

#include "lib/prune/tokens.h"

namespace gpucc::prune {

class UseFinder {
 public:
  UseFinder(const Tokens& tokens, NameTable& names) : tokens_(tokens), names_(names) {}

  // `realm` is kInStd or kInCuda for text in those namespaces, else kAnyhow. Adds each use once,
  // and none for the token `own_name`.
  void Find(Span span, Use realm, bool vetted, std::vector<Name>& uses,
            std::optional<Index> own_name = std::nullopt);

  // Whether a name in ::std could be found through ::cuda, or the reverse. A using-directive, an
  // alias or another namespace called std allows that, and then kInStd and kInCuda prove nothing.
  bool realms_mix() const { return realms_mix_; }
  void NoteNamespace(Name name, bool is_outermost, Use realm);
  Use RealmOf(Name outermost_namespace) const;

  // In use if the text explicitly instantiates a class, and so every member of it.
  Name every_member() const { return every_member_; }

 private:
  void Add(Name name);
  void AddIdentifier(Index i, Use qualified, Use unqualified);
  Use RealmOfQualifiers(Index first, Use realm) const;
  bool HasGlobalPrefix(Index i) const;
  void AddNamespaceKeyword(Index i, Use realm);
  void AddStructuredBinding(Index i);

  const Tokens& tokens_;
  NameTable& names_;
  Name std_ = names_.Intern("std");
  Name cuda_ = names_.Intern("cuda");
  Name auto_ = names_.Intern("auto");
  Name every_member_ = names_.Intern("template class");
  bool realms_mix_ = false;
  std::vector<Name>* uses_ = nullptr;
  uint32_t call_ = 0;
  std::vector<uint32_t> last_call_;  // By name.
};

// For the tokens from an `operator` on: the name that stands for that operator.
Name OperatorName(const Tokens& tokens, Index i, NameTable& names);

}  // namespace gpucc::prune
