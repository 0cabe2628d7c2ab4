#include "lib/preprocess/pass.h"

#include "lib/preprocess/condition.h"
#include "lib/preprocess/expansion.h"
#include "lib/preprocess/pragmas.h"
#include "lib/support/interrupt.h"

namespace gpucc::preprocess {
namespace {

using enum Directive;

constexpr StringRef kCommandLine = "<command-line>";

constexpr size_t kMaxDepth = 150;        // gcc's own limit is 200.
constexpr size_t kMaxParts = 5'000'000;  // It keeps a runaway source out of gpucc's memory.

bool Mentions(StringRef definitions, StringRef name) {
  return llvm::any_of(llvm::split(definitions, '\n'), [&](StringRef line) {
    return line.split(' ').second.take_until([](char c) { return c == ' ' || c == '('; }) == name;
  });
}

class Pass {
 public:
  Pass(Shared& shared, const Request& request, bool expands_text)
      : shared_(shared),
        request_(request),
        expands_text_(expands_text),
        cursor_(shared),
        expansion_(cursor_, [this] { return NextText(); }) {}

  StatusOr<Output> Run() {
    // Room that is not used takes no memory, but growing would hold the text twice.
    printer_.text().reserve(2 * shared_.files.bytes_read());
    printer_.ChangeFile(request_.source, 0, System::kNo, "");
    Header* source = cursor_.headers.Find(request_.source, nullptr);
    if (source == nullptr) return Error("the source cannot be read");
    NoteEntry(*source, System::kNo);
    DefineSpecials();
    RunDefinitions("<built-in>", shared_.dialect.builtin_macros);
    std::string definitions = shared_.dialect.option_macros;
    for (const StringRef macro : request_.macros) {
      const auto [name, value] = macro.split('=');
      if (Mentions(shared_.dialect.option_macros, name))
        return Error(Concat("an option sets ", name));
      definitions += Concat("#define ", name, " ", name == macro ? "1" : value, "\n");
    }
    RunDefinitions(kCommandLine, definitions);
    if (shared_.dialect.includes_stdc_predef) Force("stdc-predef.h", cursor_.headers.for_angles());
    for (const std::string& name : request_.forced_includes) {
      Force(name, cursor_.headers.Beside("./", System::kNo));
    }
    cursor_.frames.clear();
    if (Open(*source, System::kNo, "")) RunFiles();
    if (refusal_) return Error(refusal_.reason());

    printer_.EndLine();
    output_.text = std::move(printer_.text());
    output_.watched = std::move(cursor_.watched);
    output_.watched.push_back(cursor_.warning_pragmas);
    llvm::sort(output_.watched);
    output_.watched.erase(std::ranges::unique(output_.watched).begin(), output_.watched.end());
    return std::move(output_);
  }

 private:
  Frame& frame() { return cursor_.frame(); }
  const Part& PartAt(size_t index) { return frame().source->parts()[index]; }
  bool AtFileEnd() { return frame().next_part == frame().source->parts().size(); }

  void DefineSpecials() {
    for (const auto& [name, special] : kSpecialMacros) {
      if (!llvm::is_contained(shared_.dialect.special_macros, name)) continue;
      if (Mentions(shared_.dialect.option_macros, name)) continue;  // As Bazel's do __DATE__.
      Macro& macro = shared_.macros[name];
      macro = {.name = shared_.symbols.Intern(name), .special = special};
      macros_.Define(macro, true);
    }
  }

  // Runs the #defines in `text`. Their frame stays open, because gcc's line markers show forced
  // includes as included from <command-line>.
  void RunDefinitions(StringRef path, const std::string& text) {
    const Source* source = shared_.files.Adopt(text, refusal_);
    if (source == nullptr) return;
    printer_.ChangeFile(path, 0, System::kNo, "");
    cursor_.frames = {{.source = source, .path = path, .is_builtin = path != kCommandLine}};
    RunFiles();
  }

  void Force(StringRef name, const Directory* start) {
    if (refusal_) return;
    frame().line = 0;
    Include(cursor_.headers.Find(name, start));
    RunFiles();
  }

  // Runs to the end of the outermost open file.
  void RunFiles() {
    while (!refusal_) {
      if (!AtFileEnd()) {
        RunPart(PartAt(frame().next_part++));
      } else if (cursor_.frames.size() > 1) {
        Leave();
      } else {
        return;
      }
    }
  }

  void NoteEntry(Header& header, System system) {
    if (std::exchange(header.was_entered, true)) return;
    output_.headers.push_back(header.file->path);
    if (system == System::kNo) output_.user_headers.push_back(header.file->path);
  }

  // For a file that is about to be opened.
  bool IsWatched(StringRef path, bool is_system_header) {
    if (!request_.is_vetted) return false;
    if (is_system_header && frame().header != nullptr && !frame().is_watched) return false;
    return !request_.is_vetted(path, is_system_header);
  }

  bool Open(Header& header, System system, StringRef flag) {
    const Source* source = shared_.files.Read(*header.file, refusal_);
    if (source == nullptr) return false;
    const StringRef path = header.file->path;
    const bool is_watched = IsWatched(path, system != System::kNo);
    cursor_.frames.push_back({source, path, &header, system, false, is_watched});
    printer_.ChangeFile(path, 1, system, flag);
    return true;
  }

  void Include(Header* header) {
    if (header == nullptr) return Complain("a header is missing");
    if (cursor_.headers.IsSkipped(*header)) return;
    if (cursor_.frames.size() == kMaxDepth) return refusal_.Because("headers nest too deeply");
    const System system =
        std::max(frame().system, header->directory ? header->directory->system : System::kNo);
    NoteEntry(*header, system);
    printer_.MoveTo(frame().line);
    Open(*header, system, " 1");
  }

  void Leave() {
    if (const StringRef guard = frame().source->guard(); !guard.empty()) {
      frame().header->guard = shared_.symbols.Intern(guard);
    }
    cursor_.frames.pop_back();
    const uint32_t line = frame().header != nullptr ? frame().line + 1 : 0;
    printer_.ChangeFile(frame().path, line, frame().system, " 2");
  }

  // Refuses the pass, unless it only runs directives. Such a pass may have reached an #error or a
  // missing header through a wrong guess, and goes on to collect more questions for gcc.
  void Complain(StringRef reason) {
    if (expands_text_) refusal_.Because(reason);
  }

  void RunPart(const Part& part) {
    if (++parts_run_ > kMaxParts) return refusal_.Because("the source is too long");
    if (WasInterrupted()) return refusal_.Because("interrupted");
    if (part.directive == kNone) return expands_text_ ? expansion_.Run(part) : void();
    frame().line = part.last_line;
    if (part.directive != kElif && part.directive != kElse) cursor_.Watch(part);
    switch (part.directive) {
      case kIf:
      case kIfdef:
      case kIfndef:
        return ChooseBranch(part);
      case kElif:
      case kElse:
        while (PartAt(frame().next_part - 1).directive != kEndif) SkipBranch();
        return;
      case kDefine:
        return Define(part);
      case kUndef:
        if (Symbol* name = NameIn(part)) macros_.Set(name, nullptr);
        return;
      case kInclude:
      case kIncludeNext:
        return Include(cursor_.FindHeader(HeaderNameIn(part), part.directive == kIncludeNext));
      case kPragma:
        return RunPragmaDirective(cursor_, part, MemoWithOperands(part).operands, expands_text_);
      case kOther:
        return Complain("a directive is for gcc alone");
      default:
        return;
    }
  }

  Memo& MemoWithOperands(const Part& part) {
    Memo& memo = shared_.memos[part];
    if (memo.operands.empty() || memo.system != frame().system) {
      memo.operands = cursor_.ReadLine(part.start);
      memo.system = frame().system;
    }
    return memo;
  }

  Symbol* NameIn(const Part& part) {
    const Tokens& operands = MemoWithOperands(part).operands;
    if (operands.size() == 1 && operands[0].kind == Kind::kName) return operands[0].symbol;
    refusal_.Because("a directive lacks the name of one macro");
    return nullptr;
  }

  Tokens HeaderNameIn(const Part& part) {
    const Tokens& operands = MemoWithOperands(part).operands;
    if (operands.empty() || operands[0].kind != Kind::kName) return operands;
    Tokens name;
    Expander& expander = expansion_.Start(operands);
    for (Token token; (token = expander.NextSpelled()).kind != Kind::kEnd;) name.push_back(token);
    return name;
  }

  void Define(const Part& part) {
    Memo& memo = shared_.memos[part];
    if (memo.macro == nullptr || memo.system != frame().system) {
      const Tokens tokens = cursor_.ReadLine(part.start);
      std::string key = {static_cast<char>(frame().system), static_cast<char>(frame().is_builtin)};
      for (const Token& token : tokens) (key += token.is_spaced ? "\n " : "\n") += token.text();
      std::optional<Macro> macro = ParseMacro(tokens, shared_.symbols);
      if (!macro) return refusal_.Because("a #define is unusual");
      memo.macro = &shared_.macros.try_emplace(key, *std::move(macro)).first->second;
      memo.system = frame().system;
    }
    macros_.Define(*memo.macro, frame().system != System::kNo || frame().header == nullptr);
  }

  // From just after one conditional directive to just after the next of its group.
  void SkipBranch() { frame().next_part = PartAt(frame().next_part - 1).next_branch + 1; }

  void ChooseBranch(const Part& first) {
    for (const Part* part = &first; !Holds(*part) && !refusal_;) {
      SkipBranch();
      part = &PartAt(frame().next_part - 1);
      if (part->directive == kElif) cursor_.Watch(*part);
    }
  }

  bool Holds(const Part& part) {
    if (part.directive == kElse || part.directive == kEndif) return true;
    if (part.directive == kIfdef || part.directive == kIfndef) {
      const Symbol* name = NameIn(part);
      return name != nullptr && (name->macro != nullptr) == (part.directive == kIfdef);
    }
    const Printer::State state{.system = frame().system};
    Memo& memo = shared_.memos[part];
    if (const Outcome* known = memo.Recall(state)) return known->holds;
    // If this #if is inside a macro's arguments, Start discards the reads of the text around it.
    // That does no harm: text that spans a directive is never remembered.
    shared_.reads.Start();
    Expander& expander = expansion_.Start(MemoWithOperands(part).operands);
    const bool holds = IsTrue(expander, cursor_);
    if (!refusal_) memo.Remember({.before = state, .holds = holds}, shared_.reads);
    return holds;
  }

  // Goes on to the next text of this file, through conditionals alone.
  const Part* NextText() {
    while (!refusal_ && !AtFileEnd()) {
      const Part& part = PartAt(frame().next_part++);
      if (part.directive == kNone) return &part;
      if (part.directive > kEndif) return nullptr;
      RunPart(part);
    }
    return nullptr;
  }

  Shared& shared_;
  const Request& request_;
  bool expands_text_;
  Cursor cursor_;
  Refusal& refusal_ = cursor_.refusal;
  Printer& printer_ = cursor_.printer;
  MacroTable& macros_ = cursor_.macros;
  Expansion expansion_;
  size_t parts_run_ = 0;
  Output output_;
};

}  // namespace

StatusOr<Output> RunPass(Shared& shared, const Request& request, bool expands_text) {
  return Pass(shared, request, expands_text).Run();
}

}  // namespace gpucc::preprocess
