#include "lib/prune/conditions.h"

#include "lib/prune/uses.h"

namespace gpucc::prune {
namespace {

using enum Kind;

// The uses of `name` that could mean a variable of that name in `realm`.
Condition UsesAsValue(Name name, Use realm = kAnyhow) {
  if (realm != kAnyhow) return {name, name + realm};
  return {name, name + kInStd, name + kInCuda, name + kInNeither};
}

Condition UsesAsType(Name name, Use realm = kAnyhow) {
  Condition uses = UsesAsValue(name, realm);
  uses.append(UsesAsScope(name, realm));
  return uses;
}

// Every name in a template head that is, or could be, a parameter's.
llvm::SmallDenseSet<Name, 8> TemplateNames(const Tokens& tokens, Span head) {
  llvm::SmallDenseSet<Name, 8> names;
  for (const Span parameter : tokens.SplitAtCommas(head)) {
    for (Index i = parameter.begin; i < parameter.end; ++i) {
      const bool is_last =
          i + 1 == parameter.end || tokens.Is(i + 1, kAssign) || tokens.Is(i + 1, kClose);
      if (tokens.Is(i, kIdentifier) && is_last) names.insert(tokens.name(i));
    }
  }
  return names;
}

// The template parameters that must be deduced from a call's arguments: those with no default that
// appear in no other parameter's type. A pack counts only for an operator, since an ordinary call
// can pass {} and leave the pack empty.
llvm::SmallVector<Name> MustBeDeduced(const Tokens& tokens, Span head, bool is_operator) {
  llvm::SmallVector<Name> result;
  llvm::SmallDenseSet<Name, 8> in_types;
  for (const Span parameter : tokens.SplitAtCommas(head)) {
    bool has_default = false;
    for (Index i = parameter.begin; i + 1 < parameter.end && !has_default; ++i) {
      has_default = tokens.Is(i, kAssign);
      if (tokens.Is(i, kIdentifier)) in_types.insert(tokens.name(i));
    }
    const Index last = parameter.end - 1;
    if (!has_default && parameter.begin < last && tokens.Is(last, kIdentifier) &&
        !tokens.Is(last - 1, kScope) && (is_operator || !tokens.Is(last - 1, kEllipsis))) {
      result.push_back(tokens.name(last));
    }
  }
  llvm::erase_if(result, [&](Name name) { return in_types.contains(name); });
  return result;
}

// `struct X* p` declares X if nothing else has.
void AddElaboratedNames(const Tokens& tokens, Span span, Use realm, Condition& names) {
  for (Index i = span.begin; i < span.end; ++i) {
    if (tokens.Is(i, kClassKey) && tokens.Is(i + 1, kIdentifier) &&
        llvm::is_contained({kStar, kAmpersand, kIdentifier, kQualifier}, tokens.kind(i + 2))) {
      names.append(UsesAsType(tokens.name(i + 1), realm));
    }
  }
}

}  // namespace

Condition UsesAsScope(Name name, Use realm) { return UsesAsValue(name + kAsScope, realm); }

Condition ConditionFinder::OfNamedMember(const Tokens& tokens, const Declaration& member) const {
  const Name name = tokens.name(member.name->last);
  Condition condition =
      member.form == Declaration::kFunction ? UsesAsValue(name) : UsesAsType(name);
  condition.append({name + kAsMember, every_member_});
  return condition;
}

void ConditionFinder::NoteMeanings(const Tokens& tokens, const Declaration& declaration) {
  for (const Name name : declaration.more_names) meanings_[name] |= kStandIn;
  if (!declaration.name || !tokens.Is(declaration.name->last, kIdentifier)) return;
  const Name name = tokens.name(declaration.name->last);
  const Declaration::Form form = declaration.form;
  if (form == Declaration::kClass || form == Declaration::kEnum) meanings_[name] |= kClass;
  if (form == Declaration::kAlias || form == Declaration::kVariable) meanings_[name] |= kStandIn;
}

// Whether the name at `i` can only mean a class that is declared under that very name. An alias, a
// constant, a template parameter or a member could stand for a class that is in use under another
// name.
bool ConditionFinder::NamesOnlyClasses(const Tokens& tokens, Index i,
                                       const NameSet& template_names) const {
  if (!tokens.Is(i, kIdentifier) || meanings_.lookup(tokens.name(i)) != kClass ||
      template_names.contains(tokens.name(i)) || tokens.Is(i - 1, kTemplate)) {
    return false;
  }
  if (!tokens.Is(i - 1, kScope)) return true;
  if (!tokens.Is(i - 2, kIdentifier))
    return !tokens.Is(i - 2, kGreater) && !tokens.Is(i - 2, kClose);
  const Name qualifier = tokens.name(i - 2);
  return meanings_.lookup(qualifier) == kNamespace && !template_names.contains(qualifier);
}

// A member that is defined outside its class goes with the class.
Conditions ConditionFinder::OfMember(const Tokens& tokens, const Declaration& declaration,
                                     Use realm) const {
  const QualifiedName& name = *declaration.name;
  Condition classes;
  for (const Index qualifier : name.qualifiers) {
    const uint8_t meanings = meanings_.lookup(tokens.name(qualifier));
    if (meanings == 0 || (meanings & kStandIn) != 0) {
      if (!IsPlainMemberFunction(tokens, declaration)) return {};
      classes.clear();
      break;
    }
    if ((meanings & kClass) != 0) classes.append(UsesAsType(tokens.name(qualifier), realm));
    if ((meanings & kNamespace) != 0) continue;
    if (!IsPlainMemberFunction(tokens, declaration)) return {classes};
    return {classes, OfNamedMember(tokens, declaration)};
  }
  if (!tokens.Is(name.last, kIdentifier)) return {};
  classes.append(OfNamedMember(tokens, declaration));
  classes.push_back(tokens.name(name.last) + kInCall);
  return {classes};
}

// A specialization needs each template argument or function parameter in `list` that is plainly a
// class, as in `hash<const a::b<T>&>`.
void ConditionFinder::AddForClasses(const Tokens& tokens, const Declaration& declaration, Span list,
                                    Conditions& conditions) const {
  const NameSet template_names = TemplateNames(tokens, declaration.template_parameters);
  for (const Span argument : tokens.SplitAtCommas(list)) {
    Index i = argument.begin;
    while (tokens.Is(i, kQualifier) || tokens.Is(i, kScope) ||
           (tokens.Is(i, kIdentifier) && tokens.Is(i + 1, kScope))) {
      ++i;
    }
    if (!NamesOnlyClasses(tokens, i, template_names)) continue;
    Index rest = tokens.Is(i + 1, kLess) ? tokens.SkipAngles(i + 1) : i + 1;
    while (llvm::is_contained({kQualifier, kStar, kAmpersand}, tokens.kind(rest))) ++rest;
    if (list.begin == declaration.parameters.begin && tokens.Is(rest, kIdentifier)) ++rest;
    if (rest == argument.end) conditions.push_back(UsesAsType(tokens.name(i)));
  }
}

// If T appears only as in `X<T>` and `Y<T>`, deducing it takes an X or a Y.
void ConditionFinder::AddForDeduction(const Tokens& tokens, const Declaration& declaration,
                                      Name function, Conditions& conditions) const {
  const NameSet template_names = TemplateNames(tokens, declaration.template_parameters);
  const auto wanted = MustBeDeduced(tokens, declaration.template_parameters,
                                    tokens.Is(declaration.name->last, kOperator));
  llvm::SmallDenseMap<Name, Condition> holders;
  for (const Name name : wanted) holders[name];
  Span holder;  // From the X to the end of its arguments.
  for (Index i = declaration.parameters.begin; i < declaration.parameters.end; ++i) {
    if (!tokens.Is(i, kIdentifier)) continue;
    if (i >= holder.end && tokens.Is(i + 1, kLess) && NamesOnlyClasses(tokens, i, template_names)) {
      holder = {i, tokens.SkipAngles(i + 1)};
      if (holder.end > declaration.parameters.end) return;
    } else if (const auto entry = holders.find(tokens.name(i)); entry != holders.end()) {
      if (i < holder.end) {
        entry->second.append(UsesAsType(tokens.name(holder.begin)));
      } else {
        holders.erase(entry);
      }
    }
  }
  for (auto& [parameter, classes] : holders) {
    if (classes.empty()) continue;
    // With explicit template arguments, there is nothing to deduce and arguments may convert.
    classes.push_back(function + kWithTemplateArguments);
    conditions.push_back(std::move(classes));
  }
}

Conditions ConditionFinder::OfFunction(const Tokens& tokens, const Declaration& declaration,
                                       const Scope& scope) {
  const Index last = declaration.name->last;
  const bool is_operator = tokens.Is(last, kOperator);
  const Name name = is_operator ? OperatorName(tokens, last, names_) : tokens.name(last);
  Conditions conditions;
  const bool is_literal = tokens.Is(last + 1, kLiteral) || tokens.Is(last + 1, kSuffixedLiteral);
  if (!is_operator || is_literal) {
    conditions.push_back(UsesAsValue(name, scope.realm));
    conditions[0].push_back(name + kInCall);
  } else if (scope.searched) {
    // Whatever its parameters are, it is found only by way of its namespace.
    conditions.push_back({*scope.searched});
  }

  // The first overload in a namespace does not wait for its parameters' classes. It hides the
  // overloads of enclosing namespaces, and dropping it could make a call find one of those.
  const bool is_first = functions_.insert({scope.id, name}).second;
  if (!declaration.is_template &&
      (declaration.has_template_head || declaration.is_extern_instantiation)) {
    AddForClasses(tokens, declaration, declaration.parameters, conditions);
  }
  if (declaration.name->arguments) {
    AddForClasses(tokens, declaration, *declaration.name->arguments, conditions);
  } else if (!is_first && declaration.is_template) {
    AddForDeduction(tokens, declaration, name, conditions);
  }
  return conditions;
}

Conditions ConditionFinder::Find(const Tokens& tokens, Span span, const Declaration& declaration,
                                 const Scope& scope) {
  NoteMeanings(tokens, declaration);
  const std::optional<QualifiedName>& name = declaration.name;
  Conditions conditions;
  if (name && !name->qualifiers.empty() && declaration.form != Declaration::kUsing) {
    conditions = OfMember(tokens, declaration, scope.realm);
  } else if (declaration.form == Declaration::kFunction) {
    conditions = OfFunction(tokens, declaration, scope);
  } else if (!name || tokens.Is(name->last, kIdentifier)) {
    conditions.emplace_back();
    if (name) {
      conditions[0] = UsesAsType(tokens.name(name->last), scope.realm);
      if (declaration.form == Declaration::kUsing) {
        conditions[0].push_back(tokens.name(name->last) + kInCall);
      }
      if (name->arguments) AddForClasses(tokens, declaration, *name->arguments, conditions);
    }
  }
  if (conditions.empty()) return conditions;
  for (const Name more : declaration.more_names) {
    conditions[0].append(UsesAsType(more, scope.realm));
  }
  AddElaboratedNames(tokens, span, scope.realm, conditions[0]);
  if (scope.searched) conditions.push_back({*scope.searched});
  return conditions;
}

}  // namespace gpucc::prune
