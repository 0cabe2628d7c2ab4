#include "lib/prune/outline.h"

#include "lib/prune/effects.h"
#include "lib/prune/namespaces.h"
#include "lib/prune/uses.h"
#include "llvm/ADT/DenseMap.h"

namespace gpucc::prune {
namespace {

using enum Kind;

class Outliner {
 public:
  Outliner(StringRef text, LexedText lexed, NameTable& names)
      : tokens_(std::move(lexed.tokens)), all_(text, tokens_, tokens_.size() - 1), names_(names) {
    outline_.directives = std::move(lexed.directives);
    outline_.roots = std::move(lexed.named_by_pragmas);
  }

  Outline Run() {
    frames_.push_back({.end = all_.limit()});
    while (at_ < all_.limit()) {
      if (!classes_.empty()) {
        AddMember();
      } else if (at_ == frames_.back().end) {
        frames_.pop_back();
        AddPiece(at_ + 1, {});
      } else if (!OpenNamespace() && !OpenLinkageBlock()) {
        AddDeclaration();
      }
    }
    for (const Implication& implication : namespaces_.implications()) {
      const Index use = outline_.uses.size();
      outline_.uses.push_back(implication.name);
      outline_.pieces.push_back({.conditions = implication.conditions, .uses = {use, use + 1}});
    }
    if (uses_.realms_mix()) {
      for (Name& name : llvm::concat<Name>(outline_.uses, outline_.roots)) name = InAnyRealm(name);
    }
    return std::move(outline_);
  }

 private:
  // A namespace or a linkage block.
  struct Frame {
    Index end = 0;  // The closing brace.
    DeclarationSequence declarations;
    Scope scope;
    bool has_c_linkage = false;
  };

  // One whose members are being read.
  struct Class {
    Name name;
    Name head;  // In use once the class is needed.
    size_t head_piece;
    Span members;  // Those that are still to come.
    Index end;
    bool is_template;  // Or a member of one.
    bool has_code = false;
    bool stays = false;
    DeclarationSequence declarations;
  };

  const Scope& scope() const { return frames_.back().scope; }

  Library& library() {
    const auto [entry, is_new] = libraries_.try_emplace(scope().library, libraries_.size());
    if (is_new) outline_.libraries.push_back({names_.Invent()});
    return outline_.libraries[entry->second];
  }

  Scope Enter(const Scope& outer, Name name, bool is_inline) {
    uses_.NoteNamespace(name, outer.id == 0, outer.realm);
    conditions_.NoteNamespace(name);
    return namespaces_.Enter(outer, name, is_inline, uses_.RealmOf(name));
  }

  // `brace` is the one that opens the frame.
  void Open(Scope scope, Index brace, bool has_c_linkage) {
    frames_.push_back({tokens_[brace].link, {}, scope, has_c_linkage});
    AddPiece(brace + 1, {});
  }

  bool OpenNamespace() {
    const Index keyword = all_.Is(at_, kInline) ? at_ + 1 : at_;
    if (!all_.Is(keyword, kNamespace)) return false;
    const Index first = all_.SkipAttributes(keyword + 1);
    Index last = first;
    while (llvm::is_contained({kIdentifier, kScope, kInline}, all_.kind(last))) ++last;
    const Index brace = all_.SkipAttributes(last);
    if (!all_.Is(brace, kOpenBrace)) return false;
    Scope inner = scope();
    if (first == last) inner = Enter(inner, all_.name(keyword), true);
    for (Index i = first; i < last; ++i) {
      if (!all_.Is(i, kIdentifier)) continue;
      inner = Enter(inner, all_.name(i), keyword != at_ || all_.Is(i - 1, kInline));
    }
    Open(inner, brace, frames_.back().has_c_linkage);
    return true;
  }

  bool OpenLinkageBlock() {
    if (!all_.Is(at_, kExtern) || !all_.Is(at_ + 1, kLiteral) || !all_.Is(at_ + 2, kOpenBrace)) {
      return false;
    }
    Open(scope(), at_ + 2, all_.text(at_ + 1) == "\"C\"");
    return true;
  }

  void AddDeclaration() {
    Frame& frame = frames_.back();
    const auto [span, declaration] = frame.declarations.Read(all_, {at_, frame.end}, false);
    Conditions conditions;
    if (declaration) {
      Scope place = scope();
      // An extern "C" declaration may be the same entity as one in another namespace, so it must
      // not wait for lookup to search this one.
      if (frame.has_c_linkage || declaration->has_linkage) place.searched.reset();
      conditions = conditions_.Find(all_.UpTo(span.end), span, *declaration, place);
    }
    const auto is_vetted = [](const Token& token) { return token.vetted; };
    if (!std::all_of(&tokens_[span.begin], &tokens_[span.end], is_vetted)) {
      AddOwnPiece(span.end);
    } else if (!declaration) {
      AddVettedPiece(span.end, {});
    } else {
      AddVettedDeclaration(span, *declaration, std::move(conditions));
    }
  }

  void AddVettedDeclaration(Span span, const Declaration& declaration, Conditions conditions) {
    Attributes attributes = ReadAttributes(all_, span);
    attributes.unknown |= llvm::any_of(DirectivesBefore(span.end), [](const Directive& directive) {
      return directive.role == Directive::kUnknown;
    });
    if (declaration.is_template && attributes.kernel) {
      library().kernels.push_back(outline_.pieces.size());
    }
    // A device variable is kept in every pass. The stub registers it by name, but the host's text
    // may declare it as a plain constant, which would otherwise be dropped.
    if (declaration.form == Declaration::kVariable && attributes.device_memory) {
      outline_.roots.push_back(all_.name(declaration.name->last));
      if (scope().searched) outline_.roots.push_back(*scope().searched);
    }
    const bool stays_whole =
        attributes.unknown || (attributes.device_memory && HasStaticLocal(all_, span, declaration));
    if (stays_whole || !IsInert(declaration, attributes)) conditions.clear();
    const bool has_code = HasCode(all_, span, declaration);
    if (has_code) KeepWithCode(conditions);
    if (stays_whole) {
      AddVettedPiece(span.end, {});
    } else if (declaration.form == Declaration::kClass && declaration.is_defined) {
      OpenClass(declaration, std::move(conditions));
    } else if (declaration.form == Declaration::kFunction) {
      // Normally a function's own name does not count as a use: its redeclarations wait for the
      // same uses anyway, and overloads in other namespaces need not stay. It does count if the
      // function may be kept only for its code, since then it needs its template or its earlier
      // declaration.
      std::optional<Index> own_name;
      if (!conditions.empty() && declaration.name->qualifiers.empty() &&
          declaration.is_template == declaration.has_template_head &&
          (!has_code || library().kernels.empty())) {
        own_name = declaration.name->last;
      }
      AddFunction(span, declaration, std::move(conditions), own_name);
    } else {
      AddVettedPiece(span.end, std::move(conditions));
    }
  }

  void KeepWithCode(llvm::MutableArrayRef<Condition> conditions) {
    for (Condition& condition : conditions) condition.push_back(library().code);
  }

  void OpenClass(const Declaration& type, Conditions conditions) {
    const bool is_template = type.is_template || (!classes_.empty() && classes_.back().is_template);
    classes_.push_back({all_.name(type.name->last), names_.Invent(), outline_.pieces.size(),
                        type.body, type.end, is_template});
    AddVettedPiece(type.body.begin, std::move(conditions));
    outline_.uses.push_back(classes_.back().head);
    ++outline_.pieces.back().uses.end;
  }

  void CloseClass() {
    const Class type = classes_.back();
    AddVettedPiece(type.end, {{type.head}});
    classes_.pop_back();
    Conditions& conditions = outline_.pieces[type.head_piece].conditions;
    if (type.stays) conditions.clear();
    if (type.has_code) KeepWithCode(conditions);
    if (classes_.empty()) return;
    classes_.back().stays |= type.stays;
    classes_.back().has_code |= type.has_code;
  }

  // Member classes and plain member functions wait for their names. The rest goes with the class.
  void AddMember() {
    Class& type = classes_.back();
    Span& rest = type.members;
    if (rest.empty()) return CloseClass();
    if (all_.Is(rest.begin, kIdentifier) && all_.Is(rest.begin + 1, kColon)) {
      rest.begin += 2;  // public:
      return;
    }
    const auto [span, member] = type.declarations.Read(all_, rest, true);
    rest.begin = span.end;
    const bool has_code = !type.is_template && HasCode(all_, span, member);
    type.has_code |= has_code;
    if (!member) return;
    type.stays |= !type.is_template && MattersWithoutItsClass(all_, *member, type.name);
    const bool is_named = IsPlainMemberFunction(all_, *member) || IsPlainMemberClass(all_, *member);
    if (!is_named && !HasIsolatedBody(all_, span, *member)) return;

    if (at_ < span.begin) AddVettedPiece(span.begin, {{type.head}});
    Conditions conditions = {{type.head}};
    if (is_named) {
      conditions.push_back(conditions_.OfNamedMember(all_, *member));
      if (has_code) KeepWithCode(conditions.back());
    }
    if (member->form == Declaration::kClass) {
      OpenClass(*member, std::move(conditions));
    } else {
      AddFunction(span, *member, std::move(conditions));
    }
  }

  void AddFunction(Span span, const Declaration& function, Conditions conditions,
                   std::optional<Index> own_name = std::nullopt) {
    if (!HasIsolatedBody(all_, span, function)) {
      return AddVettedPiece(span.end, std::move(conditions), own_name);
    }
    AddVettedPiece(function.body.begin - 1, conditions, own_name);
    outline_.bodies.push_back(
        {static_cast<uint32_t>(outline_.pieces.size()), tokens_[span.begin].offset});
    AddVettedPiece(span.end, std::move(conditions));
  }

  // Adds a piece that is not wholly from vetted headers. It is always kept, and what it names is in
  // use in every pass.
  void AddOwnPiece(Index end) {
    if (scope().searched) outline_.roots.push_back(*scope().searched);
    uses_.Find({at_, end}, scope().realm, false, outline_.roots);
    AddPiece(end, {});
  }

  void AddVettedPiece(Index end, Conditions conditions,
                      std::optional<Index> own_name = std::nullopt) {
    const Index first_use = outline_.uses.size();
    // A kept declaration makes lookup search its namespace. A using-directive does not, since it
    // declares nothing. It is always kept, so otherwise its namespace would always be searched.
    const bool is_directive = all_.Is(at_, kUsing) && all_.Is(at_ + 1, kNamespace);
    if (scope().searched && !is_directive) outline_.uses.push_back(*scope().searched);
    uses_.Find({at_, end}, scope().realm, true, outline_.uses, own_name);
    AddPiece(end, std::move(conditions));
    outline_.pieces.back().uses = {first_use, static_cast<Index>(outline_.uses.size())};
  }

  // The tokens up to `end`, with the pragmas that bind to them.
  void AddPiece(Index end, Conditions conditions) {
    const Token& last = tokens_[end - 1];
    Piece piece{tokens_[at_].offset, last.offset + last.size, std::move(conditions)};
    for (const Directive& directive : DirectivesBefore(end)) {
      ++directive_;
      if (directive.role == Directive::kBinding) {
        piece.begin = std::min(piece.begin, directive.offset);
      }
    }
    at_ = end;
    outline_.pieces.push_back(std::move(piece));
  }

  // The directives before the token `end` that belong to no piece yet.
  ArrayRef<Directive> DirectivesBefore(Index end) const {
    return ArrayRef(outline_.directives)
        .drop_front(directive_)
        .take_while([&](const Directive& directive) { return directive.next_token < end; });
  }

  std::vector<Token> tokens_;
  Tokens all_;
  NameTable& names_;
  UseFinder uses_{all_, names_};
  ConditionFinder conditions_{names_, uses_.every_member()};
  Namespaces namespaces_{names_};
  Outline outline_;

  Index at_ = 0;
  size_t directive_ = 0;
  std::vector<Frame> frames_;
  std::vector<Class> classes_;
  llvm::DenseMap<uint32_t, size_t> libraries_;  // From the namespace's id to the index.
};

}  // namespace

std::optional<Outline> MakeOutline(StringRef text, const IsVetted& is_vetted, NameTable& names) {
  std::optional<LexedText> lexed = Lex(text, is_vetted, names);
  if (!lexed) return std::nullopt;
  return Outliner(text, *std::move(lexed), names).Run();
}

}  // namespace gpucc::prune
