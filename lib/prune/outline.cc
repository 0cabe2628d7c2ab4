#include "lib/prune/outline.h"

#include "lib/prune/attributes.h"
#include "llvm/ADT/DenseMap.h"

namespace gpucc::prune {
namespace {

using enum Kind;

// Whether the compiler makes nothing of the declaration unless something uses it.
bool IsInert(const Declaration& declaration, const Attributes& attributes) {
  if (attributes.unknown) return false;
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

class Outliner {
 public:
  Outliner(StringRef text, LexedText lexed, NameTable& names)
      : text_(text),
        tokens_(std::move(lexed.tokens)),
        all_(text, tokens_, tokens_.size() - 1),
        names_(names),
        finder_(names) {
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
    // cub's inline functions instantiate an empty kernel, whether or not anything calls them.
    for (const auto& [piece, library] : could_instantiate_) {
      if (libraries_with_kernels_.contains(library)) outline_.pieces[piece].conditions.clear();
    }
    return std::move(outline_);
  }

 private:
  struct Frame {
    Index end = 0;    // The closing brace.
    Index limit = 0;  // No declaration that starts before it reaches beyond it.
    Scope scope;
    std::optional<Name> name;
    uint32_t library = 0;  // The id of the outermost namespace.
  };

  void Enter(Frame& frame, Name name, bool is_inline) {
    const auto [entry, is_new] = namespaces_.try_emplace(
        {frame.scope.id, name}, static_cast<uint32_t>(namespaces_.size() + 1), is_inline);
    frame.scope.id = entry->second.first;
    if (frame.library == 0) frame.library = frame.scope.id;
    if (!entry->second.second) frame.scope.owner = name;
    // What uses a namespace uses those around it.
    if (is_new && frame.name) {
      const auto use = static_cast<Index>(outline_.uses.size());
      outline_.uses.push_back(*frame.name);
      outline_.pieces.push_back({.conditions = {{name}}, .uses = {use, use + 1}});
    }
    frame.name = name;
    finder_.NoteNamespace(name);
  }

  // `brace` is the one that opens the frame.
  void Open(Frame frame, Index brace) {
    frame.end = tokens_[brace].link;
    frame.limit = 0;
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
    if (first == last) Enter(frame, tokens_[keyword].link, true);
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

  // After the next semicolon, or a body that is followed by the evident start of a declaration.
  Index FindLimit() const {
    Index i = at_;
    while (i < frames_.back().end) {
      const Kind kind = all_.kind(i);
      i = all_.Next(i);
      const Kind next = all_.kind(all_.Is(i, kInline) ? i + 1 : i);
      if (kind == kSemicolon || (kind == kOpenBrace && (next == kTemplate || next == kNamespace))) {
        break;
      }
    }
    return i;
  }

  void AddDeclaration() {
    Frame& frame = frames_.back();
    if (frame.limit <= at_) frame.limit = FindLimit();
    const Tokens tokens(text_, tokens_, frame.limit);
    const std::optional<Declaration> declaration = ReadDeclaration(tokens, at_);
    const Span span{at_, declaration ? declaration->end : frame.limit};
    // What could not be read may go on after the limit.
    const bool may_be_tail = std::exchange(cut_short_, !declaration && span.end != frame.end &&
                                                           !all_.Is(span.end - 1, kSemicolon));
    const bool vetted = std::all_of(&tokens_[span.begin], &tokens_[span.end],
                                    [](const Token& token) { return token.vetted; });
    Conditions conditions;
    if (declaration) {
      conditions = finder_.Find(tokens, span, *declaration, frame.scope);
      if (!vetted || may_be_tail || !MayDrop(span, *declaration)) conditions.clear();
    }
    const auto first_use = static_cast<Index>(outline_.uses.size());
    AddUses(span, vetted ? outline_.uses : outline_.roots);
    AddPiece(span.end, std::move(conditions)).uses = {first_use,
                                                      static_cast<Index>(outline_.uses.size())};
  }

  bool MayDrop(Span span, const Declaration& declaration) {
    const Attributes attributes = ReadAttributes(all_, span);
    const uint32_t library = frames_.back().library;
    if (declaration.is_template && attributes.kernel) libraries_with_kernels_.insert(library);
    if (!declaration.is_template && declaration.is_defined) {
      could_instantiate_.emplace_back(outline_.pieces.size(), library);
    }
    return IsInert(declaration, attributes);
  }

  void AddUses(Span span, std::vector<Name>& uses) {
    const size_t stamp = outline_.pieces.size() + 1;
    const auto add = [&](Name name) {
      if (name >= last_user_.size()) last_user_.resize(names_.limit());
      if (std::exchange(last_user_[name], stamp) != stamp) uses.push_back(name);
    };
    if (const std::optional<Name> name = frames_.back().name) add(*name);
    for (Index i = span.begin; i < span.end; ++i) {
      const Token& token = tokens_[i];
      if (token.kind == kSuffixedLiteral) add(token.link);
      if (token.kind == kOperator) {
        const Name name = OperatorName(all_, i, names_);
        add(name);
        if (all_.Is(i + 2, kLess) || all_.Is(i + 3, kLess)) add(WithTemplateArguments(name));
      }
      if (token.kind != kIdentifier) continue;
      const bool has_arguments = all_.Is(i + 1, kLess);
      // After anything but a name, an arrow may lead to a return type.
      const bool is_member =
          all_.Is(i - 1, kDot) || (all_.Is(i - 1, kArrow) && all_.Is(i - 2, kIdentifier));
      if (is_member && !has_arguments && !all_.Is(i + 1, kScope)) continue;
      add(token.link);
      if (has_arguments) add(WithTemplateArguments(token.link));
      // A built-in may become a call, which uses the library's declaration.
      if (StringRef word = all_.text(i); word.consume_front("__builtin_")) add(names_.Intern(word));
    }
  }

  // The tokens up to `end`, with the pragmas that bind to them.
  Piece& AddPiece(Index end, Conditions conditions) {
    const Token& last = tokens_[end - 1];
    Piece piece{tokens_[at_].offset, last.offset + last.size, std::move(conditions)};
    const std::vector<Directive>& directives = outline_.directives;
    for (; directive_ < directives.size() && directives[directive_].next_token < end;
         ++directive_) {
      const Directive& directive = directives[directive_];
      if (directive.role == Directive::kUnknown) piece.conditions.clear();
      if (directive.role == Directive::kBinding) {
        piece.begin = std::min(piece.begin, directive.offset);
      }
    }
    at_ = end;
    return outline_.pieces.emplace_back(std::move(piece));
  }

  StringRef text_;
  std::vector<Token> tokens_;
  Tokens all_;
  NameTable& names_;
  ConditionFinder finder_;
  Outline outline_;

  Index at_ = 0;
  size_t directive_ = 0;
  bool cut_short_ = false;
  std::vector<Frame> frames_;
  // From the parent's id and the name, to the id and whether it is inline.
  llvm::DenseMap<std::pair<uint32_t, Name>, std::pair<uint32_t, bool>> namespaces_;
  std::vector<size_t> last_user_;  // By name, so that a piece lists each once.
  llvm::DenseSet<uint32_t> libraries_with_kernels_;
  std::vector<std::pair<size_t, uint32_t>> could_instantiate_;  // Pieces, and their libraries.
};

}  // namespace

std::optional<Outline> MakeOutline(StringRef text, const IsVetted& is_vetted, NameTable& names) {
  std::optional<LexedText> lexed = Lex(text, is_vetted, names);
  if (!lexed) return std::nullopt;
  return Outliner(text, *std::move(lexed), names).Run();
}

}  // namespace gpucc::prune
