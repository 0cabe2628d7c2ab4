#include "lib/prune/outline.h"

#include "lib/prune/attributes.h"
#include "lib/prune/uses.h"
#include "llvm/ADT/DenseMap.h"

namespace gpucc::prune {
namespace {

using enum Kind;

// Whether the compiler makes nothing of the declaration unless something uses it.
bool IsInert(const Declaration& declaration, const Attributes& attributes) {
  if (declaration.is_template || declaration.is_extern_instantiation) return true;
  if (attributes.kernel) return false;
  if (declaration.form == Declaration::kFunction) {
    return !declaration.is_defined || declaration.is_inline || declaration.is_constexpr ||
           declaration.is_static;
  }
  if (declaration.form != Declaration::kVariable) return true;
  if (attributes.device_memory) return false;
  if (declaration.is_extern) return !declaration.is_defined;
  return declaration.is_constexpr && declaration.name->qualifiers.empty();
}

// Whether merely compiling it could instantiate a function template.
bool HasCode(const Tokens& tokens, const Declaration& declaration) {
  if (declaration.is_template || !declaration.is_defined) return false;
  if (declaration.form != Declaration::kClass) return declaration.form != Declaration::kEnum;
  for (Index i = declaration.body.begin; i < declaration.body.end; ++i) {
    if (tokens.Is(i, kOpenParen) || tokens.Is(i, kStar) || tokens.text(i) == "auto") return true;
  }
  return false;
}

// For relocatable code, cicc emits the static variables of device functions that nothing calls.
bool HasStaticLocal(const Tokens& tokens, Span span, const Declaration& declaration) {
  if (declaration.is_template) return false;
  if (declaration.form == Declaration::kClass) span = declaration.body;
  for (Index i = span.begin; i < span.end; i = tokens.Next(i)) {
    if (!tokens.Is(i, kOpenBrace)) continue;
    for (Index j = i; j < tokens.Next(i); ++j) {
      if (tokens.Is(j, kStatic)) return true;
    }
  }
  return false;
}

class Outliner {
 public:
  Outliner(StringRef text, LexedText lexed, NameTable& names)
      : tokens_(std::move(lexed.tokens)),
        all_(text, tokens_, tokens_.size() - 1),
        names_(names),
        uses_(all_, names),
        conditions_(names, uses_.every_member()) {
    outline_.directives = std::move(lexed.directives);
    outline_.roots = std::move(lexed.named_by_pragmas);
  }

  Outline Run() {
    frames_.push_back({.end = all_.limit()});
    while (at_ < all_.limit()) {
      if (at_ == frames_.back().end) {
        frames_.pop_back();
        AddPiece(at_ + 1, {});
      } else if (!OpenNamespace() && !OpenLinkageBlock()) {
        AddDeclaration();
      }
    }
    // CUB's inline functions instantiate an empty kernel, whether or not anything calls them.
    for (const Code& code : code_) {
      if (!libraries_with_kernels_.contains(code.library)) continue;
      Conditions& conditions = outline_.pieces[code.piece].conditions;
      conditions.truncate(std::min<size_t>(conditions.size(), code.is_member ? 1 : 0));
    }
    if (uses_.realms_mix()) {
      for (Name& name : llvm::concat<Name>(outline_.uses, outline_.roots)) {
        if (UseOf(name) >= kInStd && UseOf(name) <= kInNeither) name -= UseOf(name);
      }
    }
    return std::move(outline_);
  }

 private:
  // A namespace or a linkage block.
  struct Frame {
    Index end = 0;  // The closing brace.
    DeclarationSequence declarations;
    Scope scope;
    std::optional<Name> name;
    uint32_t library = 0;  // The id of the outermost namespace.
  };

  // A piece for which HasCode holds.
  struct Code {
    size_t piece;
    uint32_t library;
    bool is_member;
  };

  void Enter(Frame& frame, Name name, bool is_inline) {
    const auto [entry, is_new] = namespaces_.try_emplace(
        {frame.scope.id, name}, static_cast<uint32_t>(namespaces_.size() + 1), is_inline);
    frame.scope.id = entry->second.first;
    uses_.NoteNamespace(name, frame.library == 0, frame.scope.realm);
    conditions_.NoteNamespace(name);
    if (frame.library == 0) {
      frame.library = frame.scope.id;
      frame.scope.realm = uses_.RealmOf(name);
    }
    if (!entry->second.second) frame.scope.owner = name;
    // What uses a namespace uses those around it.
    if (is_new && frame.name) {
      const Index use = outline_.uses.size();
      outline_.uses.push_back(*frame.name + frame.scope.realm);
      outline_.pieces.push_back(
          {.conditions = {UsesThatMean(name, frame.scope.realm)}, .uses = {use, use + 1}});
    }
    frame.name = name;
  }

  // `brace` is the one that opens the frame.
  void Open(Frame frame, Index brace) {
    frame.end = tokens_[brace].link;
    frame.declarations = {};
    frames_.push_back(frame);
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
    Frame frame = frames_.back();
    if (first == last) Enter(frame, all_.name(keyword), true);
    for (Index i = first; i < last; ++i) {
      if (!all_.Is(i, kIdentifier)) continue;
      Enter(frame, all_.name(i), keyword != at_ || all_.Is(i - 1, kInline));
    }
    Open(frame, brace);
    return true;
  }

  bool OpenLinkageBlock() {
    if (!all_.Is(at_, kExtern) || !all_.Is(at_ + 1, kLiteral) || !all_.Is(at_ + 2, kOpenBrace)) {
      return false;
    }
    Open(frames_.back(), at_ + 2);
    return true;
  }

  void AddDeclaration() {
    Frame& frame = frames_.back();
    const auto [span, declaration] = frame.declarations.Read(all_, {at_, frame.end}, false);
    Conditions conditions;
    if (declaration) {
      conditions = conditions_.Find(all_.UpTo(span.end), span, *declaration, frame.scope);
    }
    const auto is_vetted = [](const Token& token) { return token.vetted; };
    if (!std::all_of(&tokens_[span.begin], &tokens_[span.end], is_vetted)) {
      if (frame.name) outline_.roots.push_back(*frame.name + frame.scope.realm);
      uses_.Find(span, frame.scope.realm, false, outline_.roots);
      AddPiece(span.end, {});
    } else if (!declaration) {
      AddVettedPiece(span.end, {});
    } else {
      Attributes attributes = ReadAttributes(all_, span);
      attributes.unknown |= llvm::any_of(
          DirectivesBefore(span.end),
          [](const Directive& directive) { return directive.role == Directive::kUnknown; });
      if (declaration->is_template && attributes.kernel) {
        libraries_with_kernels_.insert(frame.library);
      }
      // The host's stub registers it, and the host's text may declare it as a mere constant.
      if (declaration->form == Declaration::kVariable && attributes.device_memory) {
        outline_.roots.push_back(all_.name(declaration->name->last));
      }
      if (HasCode(all_, *declaration)) code_.push_back({outline_.pieces.size(), frame.library});
      const bool stays_whole = attributes.unknown || (attributes.device_memory &&
                                                      HasStaticLocal(all_, span, *declaration));
      if (stays_whole || !IsInert(*declaration, attributes)) conditions.clear();
      if (declaration->form == Declaration::kClass && declaration->is_defined && !stays_whole) {
        AddClass(*declaration, std::move(conditions));
      } else if (declaration->form == Declaration::kFunction && !conditions.empty() &&
                 declaration->name->qualifiers.empty()) {
        // Its redeclarations wait for the same uses, and other namespaces' overloads need not stay.
        AddVettedPiece(span.end, std::move(conditions), declaration->name->last);
      } else {
        AddVettedPiece(span.end, std::move(conditions));
      }
    }
  }

  // Each plain member function is a piece. The rest of the class goes with its head.
  void AddClass(const Declaration& type, Conditions conditions) {
    const Name head = names_.Invent();
    AddVettedPiece(type.body.begin, std::move(conditions));
    outline_.uses.push_back(head);
    ++outline_.pieces.back().uses.end;

    DeclarationSequence members;
    for (Index i = at_; i < type.body.end;) {
      if (all_.Is(i, kIdentifier) && all_.Is(i + 1, kColon)) {
        i += 2;  // public:
        continue;
      }
      const auto [span, member] = members.Read(all_, {i, type.body.end}, true);
      i = span.end;
      if (!member || !IsPlainMemberFunction(all_, *member)) continue;
      if (at_ < span.begin) AddVettedPiece(span.begin, {{head}});
      if (!type.is_template && HasCode(all_, *member)) {
        code_.push_back({outline_.pieces.size(), frames_.back().library, true});
      }
      AddVettedPiece(span.end,
                     {{head}, conditions_.OfMemberFunction(all_.name(member->name->last))});
    }
    AddVettedPiece(type.end, {{head}});
  }

  void AddVettedPiece(Index end, Conditions conditions,
                      std::optional<Index> own_name = std::nullopt) {
    const Frame& frame = frames_.back();
    const Index first_use = outline_.uses.size();
    // A using-directive gives its own namespace no type or function that could find an operator.
    if (frame.name && !all_.Is(at_ + 1, kNamespace)) {
      outline_.uses.push_back(*frame.name + frame.scope.realm);
    }
    uses_.Find({at_, end}, frame.scope.realm, true, outline_.uses, own_name);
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

  // Those that no piece has had yet.
  ArrayRef<Directive> DirectivesBefore(Index end) const {
    return ArrayRef(outline_.directives)
        .drop_front(directive_)
        .take_while([&](const Directive& directive) { return directive.next_token < end; });
  }

  std::vector<Token> tokens_;
  Tokens all_;
  NameTable& names_;
  UseFinder uses_;
  ConditionFinder conditions_;
  Outline outline_;

  Index at_ = 0;
  size_t directive_ = 0;
  std::vector<Frame> frames_;
  // From the parent's id and the name, to the id and whether it is inline.
  llvm::DenseMap<std::pair<uint32_t, Name>, std::pair<uint32_t, bool>> namespaces_;
  llvm::DenseSet<uint32_t> libraries_with_kernels_;
  std::vector<Code> code_;
};

}  // namespace

std::optional<Outline> MakeOutline(StringRef text, const IsVetted& is_vetted, NameTable& names) {
  std::optional<LexedText> lexed = Lex(text, is_vetted, names);
  if (!lexed) return std::nullopt;
  return Outliner(text, *std::move(lexed), names).Run();
}

}  // namespace gpucc::prune
