#include "lib/prune/declaration.h"

namespace gpucc::prune {
namespace {

using enum Kind;

class DeclarationReader {
 public:
  DeclarationReader(const Tokens& tokens, Index begin, bool in_class)
      : t_(tokens), i_(begin), in_class_(in_class) {}

  std::optional<Declaration> Run() {
    if (!ReadTemplateHeads() || !ReadRest()) return std::nullopt;
    d_.end = i_;
    return std::move(d_);
  }

 private:
  bool At(Kind kind) const { return t_.Is(i_, kind); }
  bool Take(Kind kind) {
    if (!At(kind)) return false;
    ++i_;
    return true;
  }
  void Step() { i_ = t_.Next(i_); }
  void StepOverAngles() { i_ = At(kLess) ? t_.SkipAngles(i_) : t_.Next(i_); }
  bool SkipToEnd() {
    while (!At(kEnd) && !At(kSemicolon)) Step();
    return Take(kSemicolon);
  }

  bool ReadTemplateHeads() {
    while (Take(kQualifier)) continue;
    if (At(kExtern) && t_.Is(i_ + 1, kLiteral)) {
      d_.is_extern = d_.has_linkage = true;
      i_ += 2;
    }
    if (At(kExtern) && t_.Is(i_ + 1, kTemplate)) {
      d_.is_extern = d_.is_extern_instantiation = true;
      i_ += 2;
    }
    while (Take(kTemplate)) {
      if (!At(kLess)) return false;  // An explicit instantiation.
      const Index after = t_.SkipAngles(i_);
      d_.has_template_head = true;
      d_.template_parameters = {i_ + 1, after - 1};
      d_.is_template |= !d_.template_parameters.empty();
      i_ = t_.Is(after, kRequires) ? t_.SkipRequiresClause(after) : after;
    }
    return true;
  }

  bool ReadRest() {
    while (true) {
      i_ = t_.SkipAttributes(i_);
      switch (t_.kind(i_)) {
        case kUsing:
        case kConcept:
          return ReadUsingOrConcept();
        case kTypedef:
          return !d_.has_type && ReadTypedef();
        case kClassKey:
        case kEnum:
        case kIdentifier:
        case kScope:
        case kOperator:
        case kTilde:
          if (const std::optional<bool> done = ReadTypeOrDeclarator()) return *done;
          break;
        case kOpenParen:
          return ReadFunctionOfArrayReference();
        default:
          if (!ReadSpecifier()) return false;
      }
    }
  }

  bool ReadSpecifier() {
    const Kind kind = t_.kind(i_++);
    d_.is_extern |= kind == kExtern;
    d_.is_static |= kind == kStatic;
    d_.is_inline |= kind == kInline;
    d_.is_constexpr |= kind == kConstexpr;
    d_.has_type |= kind == kBuiltinType || kind == kTypeof;
    d_.has_member_specifier |= kind == kMemberSpecifier;
    d_.is_friend |= kind == kMemberSpecifier && t_.text(i_ - 1) == "friend";
    if ((kind == kTypeof || kind == kExplicit) && At(kOpenParen)) {
      Step();
      return !At(kScope);
    }
    return llvm::is_contained({kExtern, kStatic, kInline, kConstexpr, kBuiltinType, kQualifier,
                               kExplicit, kMemberSpecifier, kStar, kAmpersand, kAndOr},
                              kind);
  }

  // Gives nothing if it was a type, and the declarator is still to come.
  std::optional<bool> ReadTypeOrDeclarator() {
    const bool is_enum = Take(kEnum);
    const bool has_key = Take(kClassKey);
    if (is_enum || has_key) {
      i_ = t_.SkipAttributes(i_);
      if (is_enum && (At(kOpenBrace) || At(kColon))) return ReadClassOrEnum(is_enum, has_key);
    }
    d_.name = ReadName();
    if (!d_.name) return false;
    if (is_enum || has_key) {
      if (IsOneOf(t_.text(i_), {"final", "__final"})) ++i_;
      if (At(kOpenBrace) || At(kColon) || At(kSemicolon)) return ReadClassOrEnum(is_enum, has_key);
    } else if (At(kOpenParen)) {
      return ReadFunction();
    } else if (d_.has_type) {
      return ReadVariable();
    }
    d_.has_type = true;
    return std::nullopt;
  }

  std::optional<QualifiedName> ReadName() {
    QualifiedName name;
    Take(kScope);
    while (true) {
      Take(kTemplate);
      Take(kTilde);
      name.last = i_;
      name.arguments.reset();
      if (At(kOperator)) return ReadOperatorName(std::move(name));
      if (!Take(kIdentifier)) return std::nullopt;
      if (At(kLess)) {
        const Index open = std::exchange(i_, t_.SkipAngles(i_));
        name.arguments = Span{open + 1, i_ - 1};
      }
      if (!Take(kScope)) return name;
      name.qualifiers.push_back(name.last);
    }
  }

  std::optional<QualifiedName> ReadOperatorName(QualifiedName name) {
    for (i_ = t_.Next(i_ + 1); !At(kOpenParen); Step()) {
      // The type of a conversion could hold parentheses.
      if (At(kEnd) || At(kTypeof) || (At(kLess) && t_.Is(i_ - 1, kIdentifier))) return std::nullopt;
    }
    return name;
  }

  bool ReadUsingOrConcept() {
    const bool is_concept = At(kConcept);
    ++i_;
    d_.name = ReadName();
    if (!d_.name) return false;
    i_ = t_.SkipAttributes(i_);
    d_.form = At(kAssign) ? Declaration::kAlias : Declaration::kUsing;
    return At(kAssign) ? SkipToEnd() : !is_concept && Take(kSemicolon);
  }

  // Takes every name that could be a declarator's or a tag. Too many do no harm.
  bool ReadTypedef() {
    d_.form = Declaration::kAlias;
    bool is_enum = false;
    while (!Take(kSemicolon)) {
      is_enum |= At(kEnum);
      const Index next = t_.SkipAttributes(i_);
      if (At(kEnd)) return false;
      if (next != i_) {
        i_ = next;
      } else if (At(kOpenBrace) || At(kOpenSquare)) {
        if (is_enum && At(kOpenBrace)) ReadEnumerators();
        Step();
      } else if (At(kIdentifier) && t_.Is(i_ + 1, kLess)) {
        i_ = t_.SkipAngles(i_ + 1);
      } else {
        const Kind after = t_.kind(i_ + 1);
        if (At(kIdentifier) && !llvm::is_contained({kIdentifier, kScope, kStar}, after)) {
          d_.more_names.push_back(t_.name(i_));
        }
        ++i_;
      }
    }
    return true;
  }

  void ReadEnumerators() {
    for (Index i = i_ + 1; !t_.Is(i, kClose) && !t_.Is(i, kEnd); i = t_.Next(i)) {
      if (t_.Is(i, kIdentifier) && (i == i_ + 1 || t_.Is(i - 1, kComma))) {
        d_.more_names.push_back(t_.name(i));
      }
    }
  }

  // From after the name. Fails if a variable is declared too.
  bool ReadClassOrEnum(bool is_enum, bool has_class_key) {
    d_.form = is_enum ? Declaration::kEnum : Declaration::kClass;
    while (!At(kOpenBrace) && !At(kSemicolon) && !At(kEnd)) StepOverAngles();  // The bases.
    d_.is_defined = At(kOpenBrace);
    if (d_.is_defined) {
      if (is_enum && !has_class_key) ReadEnumerators();
      d_.body = {i_ + 1, t_.Next(i_) - 1};
      i_ = t_.SkipAttributes(t_.Next(i_));
    }
    return Take(kSemicolon);
  }

  bool ReadVariable() {
    while ((i_ = t_.SkipAttributes(i_), At(kOpenSquare))) Step();
    if (Take(kSemicolon)) return true;
    if (!At(kAssign) && !At(kOpenBrace)) return false;
    d_.is_defined = true;
    // A comma may start another declarator.
    while (!At(kEnd) && !At(kSemicolon) && (d_.has_template_head || !At(kComma))) Step();
    return Take(kSemicolon);
  }

  bool NamesSpecialMember() const {
    const QualifiedName& name = *d_.name;
    if (name.qualifiers.empty()) return in_class_;
    return t_.Is(name.last, kOperator) || t_.name(name.last) == t_.name(name.qualifiers.back());
  }

  // `T a(b);` may define a variable. If it is a template, it emits nothing either way.
  bool IsEvidentlyNoVariable() const {
    const Index name = d_.name->last;
    if (d_.is_template || d_.is_extern_instantiation || t_.Is(name, kOperator) ||
        t_.text(name - 1) == "void") {
      return true;
    }
    if (d_.has_template_head && !d_.name->arguments && d_.name->qualifiers.empty()) return true;
    return d_.parameters.empty() || llvm::any_of(t_.SplitAtCommas(d_.parameters), [&](Span part) {
             return IsEvidentlyParameter(part.begin);
           });
  }

  bool IsEvidentlyParameter(Index first) const {
    if (t_.Is(first, kClassKey) || t_.Is(first, kEnum)) return true;
    if (t_.Is(first, kBuiltinType) || t_.Is(first, kQualifier)) {
      return !t_.Is(first + 1, kOpenParen) && !t_.Is(first + 1, kOpenBrace) &&
             !IsOneOf(t_.text(first), {"typename", "__extension__"});
    }
    if (!t_.Is(first, kIdentifier)) return false;
    const bool has_modifier = t_.Is(first + 1, kStar) || t_.Is(first + 1, kAmpersand);
    // No header initializes an extern variable.
    return d_.is_extern || t_.Is(first + 1, kIdentifier) ||
           (has_modifier && (t_.Is(first + 2, kComma) || t_.Is(first + 2, kClose)));
  }

  bool ReadFunction() {
    d_.form = Declaration::kFunction;
    d_.parameters = {i_ + 1, t_.Next(i_) - 1};
    Step();
    // In `T (name)(int)`, what looked like the name was a type.
    if (At(kOpenParen) || (At(kOpenSquare) && t_.SkipAttributes(i_) == i_)) return false;
    if (!d_.has_type && !NamesSpecialMember()) {
      d_.form = Declaration::kDeductionGuide;
      return At(kArrow) && SkipToEnd();
    }
    bool is_function = in_class_ || IsEvidentlyNoVariable();
    while (!At(kOpenBrace) && !At(kColon) && !At(kTry)) {
      if (Take(kSemicolon)) return is_function;
      if (At(kEnd) || At(kComma)) return false;
      if (At(kAssign)) {
        d_.is_defined = t_.text(i_ + 1) != "delete";
        return t_.Is(i_ + 1, kOtherKeyword) && SkipToEnd();
      }
      is_function |= At(kException) || At(kArrow);
      if (At(kRequires)) {
        i_ = t_.SkipRequiresClause(i_);
      } else {
        StepOverAngles();
      }
    }
    return ReadFunctionBody();
  }

  // Reads `char (&name(...))[2];`, which libcu++ uses to emulate concepts.
  bool ReadFunctionOfArrayReference() {
    if (!t_.Is(i_ + 1, kAmpersand) || !t_.Is(i_ + 2, kIdentifier) || !t_.Is(i_ + 3, kOpenParen)) {
      return false;
    }
    d_.form = Declaration::kFunction;
    d_.name = QualifiedName{.last = i_ + 2};
    Step();
    while (At(kOpenSquare)) Step();
    return Take(kSemicolon);
  }

  bool ReadFunctionBody() {
    d_.is_defined = true;
    const bool has_handlers = Take(kTry);
    while (Take(kColon) || Take(kComma)) {
      if (!ReadName() || !(At(kOpenParen) || At(kOpenBrace))) return false;
      Step();
      Take(kEllipsis);
    }
    if (!At(kOpenBrace)) return false;
    if (!has_handlers) d_.body = {i_ + 1, t_.Next(i_) - 1};
    Step();
    while (Take(kCatch)) i_ = t_.Next(t_.Next(i_));
    Take(kSemicolon);
    return true;
  }

  Tokens t_;
  Index i_;
  Declaration d_;
  bool in_class_;
};

// An index that the declaration at the start of `rest` cannot reach beyond: just after the next
// semicolon, or after a body that `template` or `namespace` follows.
Index FindLimit(const Tokens& tokens, Span rest) {
  for (Index i = rest.begin; i < rest.end;) {
    const Kind kind = tokens.kind(i);
    i = tokens.Next(i);
    const Kind next = tokens.kind(tokens.Is(i, kInline) ? i + 1 : i);
    if (kind == kSemicolon || (kind == kOpenBrace && (next == kTemplate || next == kNamespace))) {
      return i;
    }
  }
  return rest.end;
}

}  // namespace

std::pair<Span, std::optional<Declaration>> DeclarationSequence::Read(const Tokens& tokens,
                                                                      Span rest, bool in_class) {
  if (limit_ <= rest.begin) limit_ = FindLimit(tokens, rest);
  std::optional<Declaration> declaration =
      DeclarationReader(tokens.UpTo(limit_), rest.begin, in_class).Run();
  const Span span{rest.begin, declaration ? declaration->end : limit_};
  // An unreadable declaration may go on after the limit. The next span could then be its tail, so
  // that is treated as unreadable too, and is kept.
  const bool may_be_tail =
      std::exchange(cut_short_, !declaration && !tokens.Is(span.end - 1, kSemicolon));
  if (may_be_tail) declaration.reset();
  return {span, std::move(declaration)};
}

bool IsPlainMemberFunction(const Tokens& tokens, const Declaration& member) {
  return member.form == Declaration::kFunction && member.has_type && !member.has_member_specifier &&
         tokens.Is(member.name->last, kIdentifier);
}

bool IsPlainMemberClass(const Tokens& tokens, const Declaration& member) {
  return member.form == Declaration::kClass && member.is_defined && !member.has_member_specifier &&
         member.name->qualifiers.empty() && tokens.Is(member.name->last, kIdentifier);
}

}  // namespace gpucc::prune
