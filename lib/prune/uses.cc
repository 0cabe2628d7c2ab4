#include "lib/prune/uses.h"

namespace gpucc::prune {

using enum Kind;

Name OperatorName(const Tokens& tokens, Index i, NameTable& names) {
  if (tokens.Is(i + 1, kSuffixedLiteral)) return tokens.name(i + 1);
  if (tokens.Is(i + 1, kLiteral)) return LiteralOperatorName(tokens.text(i + 2), names);
  // ">>" and ">>=" come as two tokens.
  const bool is_split = tokens.Is(i + 1, kGreater) && tokens.text(i + 2).starts_with(">");
  return names.Intern(
      Concat("operator ", UsualSpelling(tokens.text(i + 1)), is_split ? tokens.text(i + 2) : ""));
}

Use UseFinder::RealmOf(Name outermost_namespace) const {
  if (outermost_namespace == std_) return kInStd;
  return outermost_namespace == cuda_ ? kInCuda : kAnyhow;
}

void UseFinder::NoteNamespace(Name name, bool is_outermost, Use realm) {
  realms_mix_ |= name == std_ && !is_outermost && realm != kInCuda;
}

void UseFinder::Add(Name name) {
  if (name >= last_call_.size()) last_call_.resize(names_.limit());
  if (std::exchange(last_call_[name], call_) != call_) uses_->push_back(name);
}

bool UseFinder::HasGlobalPrefix(Index i) const {
  return tokens_.Is(i - 1, kScope) && !tokens_.Is(i - 2, kIdentifier) &&
         !tokens_.Is(i - 2, kGreater);
}

// `first` is the first name of one such as a::b::c.
Use UseFinder::RealmOfQualifiers(Index first, Use realm) const {
  const Use named = RealmOf(tokens_.name(first));
  if (HasGlobalPrefix(first)) return named;
  // Many namespaces hold one called cuda, and that holds one called std.
  return named == kInStd && realm != kInCuda && !tokens_.Is(first - 1, kScope) ? kInStd : kAnyhow;
}

// For a using-directive or a namespace alias.
void UseFinder::AddNamespaceKeyword(Index i, Use realm) {
  for (Index j = i + 1; llvm::is_contained({kIdentifier, kScope, kAssign}, tokens_.kind(j)); ++j) {
    if (!tokens_.Is(j, kIdentifier)) continue;
    Add(tokens_.name(j) + kAsScope);
    const Use named = RealmOf(tokens_.name(j));
    realms_mix_ |= named == kInStd && j == i + 1 && !tokens_.Is(i - 1, kUsing);
    realms_mix_ |= realm == kInStd && named == kInCuda;
    realms_mix_ |= realm == kInCuda && named == kInStd && HasGlobalPrefix(j);
  }
}

// If the `auto` at `i` starts a structured binding, adds the names that the compiler looks up for
// it although the text does not spell them.
void UseFinder::AddStructuredBinding(Index i) {
  do {
    i = tokens_.SkipAttributes(i + 1);
  } while (llvm::is_contained(
      {kQualifier, kAmpersand, kAndOr, kStatic, kInline, kConstexpr, kOtherKeyword},
      tokens_.kind(i)));
  if (!tokens_.Is(i, kOpenSquare)) return;
  for (const char* word : {"tuple_size", "tuple_element", "get"}) Add(names_.Intern(word));
  for (const Use use : {kInCall, kWithTemplateArguments}) Add(names_.Intern("get") + use);
}

void UseFinder::AddIdentifier(Index i, Use qualified, Use unqualified) {
  const Name name = tokens_.name(i);
  const bool has_arguments = tokens_.Is(i + 1, kLess);
  // After anything but a name, an arrow may lead to a return type.
  const bool is_member =
      tokens_.Is(i - 1, kDot) || (tokens_.Is(i - 1, kArrow) && tokens_.Is(i - 2, kIdentifier));
  if (is_member && !has_arguments && !tokens_.Is(i + 1, kScope)) return Add(name + kAsMember);
  if (has_arguments) Add(name + kWithTemplateArguments);
  // After `template`, it may follow qualifiers.
  if (tokens_.Is(i - 1, kTemplate)) unqualified = kAnyhow;
  const Name use = name + (tokens_.Is(i - 1, kScope) ? qualified : unqualified);
  if (tokens_.Is(i + 1, kScope)) return Add(use + kAsScope);
  Add(use);
  if (tokens_.Is(i - 1, kScope)) return;
  if (has_arguments || tokens_.Is(i + 1, kOpenParen)) Add(name + kInCall);
  // A built-in may become a call, which uses the library's declaration.
  if (StringRef word = tokens_.text(i); word.consume_front("__builtin_")) Add(names_.Intern(word));
}

void UseFinder::Find(Span span, Use realm, bool vetted, std::vector<Name>& uses,
                     std::optional<Index> own_name) {
  uses_ = &uses;
  ++call_;
  const Use home = realm;
  Use qualified = kAnyhow;
  for (Index i = span.begin; i < span.end; ++i) {
    switch (tokens_.kind(i)) {
      case kIdentifier: {
        const bool is_first = !tokens_.Is(i - 1, kScope) || !tokens_.Is(i - 2, kIdentifier);
        // The user's text may rely on a using-directive for either realm.
        if (is_first) qualified = vetted && HasGlobalPrefix(i) ? kInNeither : kAnyhow;
        if (i != own_name) AddIdentifier(i, qualified, vetted ? realm : kAnyhow);
        // The user may be defining a member of cuda, in which `std` means another namespace.
        if (!vetted && tokens_.name(i) == cuda_ && tokens_.Is(i + 1, kScope)) realm = kInCuda;
        if (is_first) qualified = RealmOfQualifiers(i, realm);
        break;
      }
      case kSuffixedLiteral:
        Add(tokens_.name(i));
        break;
      case kOperator: {
        const Name name = OperatorName(tokens_, i, names_);
        Add(name);
        if (tokens_.Is(i + 2, kLess) || tokens_.Is(i + 3, kLess))
          Add(name + kWithTemplateArguments);
        break;
      }
      case kTemplate:
        if (tokens_.Is(i + 1, kClassKey) && !tokens_.Is(i - 1, kExtern)) Add(every_member_);
        break;
      case kNamespace:
        AddNamespaceKeyword(i, home);
        break;
      case kBuiltinType:
        if (tokens_.name(i) == auto_) AddStructuredBinding(i);
        break;
      default:
        break;
    }
  }
}

}  // namespace gpucc::prune
