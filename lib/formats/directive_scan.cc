#include "lib/formats/directive_scan.h"

#include "lib/formats/directive_lexer.h"
#include "lib/support/find_word.h"

namespace gpucc {
namespace {

constexpr const char* kComputedName = "__has_include with a computed name";

// Each '#' that could start a directive is tried, so a '#' in a comment can make the scan read the
// same text again. It gives up after reading a file this many times over.
constexpr size_t kMaxRereads = 16;

bool IsIdentifier(StringRef token) {
  return !token.empty() && !llvm::isDigit(token[0]) && llvm::all_of(token, IsIdentifierCharacter);
}

bool IsOperator(StringRef token) {
  return IsOneOf(token.rtrim('_'), {"__has_include", "__has_include_next"});
}

// Libraries wrap the operator in macros such as _CCCL_HAS_INCLUDE.
bool IsOperatorOrWrapper(StringRef token) {
  return token.contains_insensitive("has_include") && IsIdentifier(token);
}

// Whether `token` could be the last piece of a __has_include that ## pastes together, as in
// CAT(__has_, include). `after` is what follows the token. The first piece, __has_, would give
// false alarms: libstdc++ pastes it to other words.
bool MayEndPastedOperator(StringRef token, DirectiveLexer after) {
  const bool is_tail =
      token.contains("include") && (StringRef("__has_include").ends_with(token) ||
                                    StringRef("__has_include_next").ends_with(token));
  return is_tail && !IsOperator(token) && (after.AtEnd() || IsOneOf(after.Next(), {")", ",", "#"}));
}

// Compilers define these themselves, so no file or option shows that they are macros.
bool MayBePredefined(StringRef identifier) {
  return identifier.starts_with("_") || IsOneOf(identifier, {"linux", "unix", "i386"});
}

// A macro that is being defined.
struct Definition {
  bool is_wrapper = false;
  llvm::StringSet<> parameters;
};

// Reads one directive, from after its '#'.
class DirectiveReader {
 public:
  DirectiveReader(StringRef text, Directives& found, MacroNames& macros)
      : lexer_(text), found_(found), macros_(macros) {}

  // Gives the text that it has not read.
  StringRef Run() {
    const StringRef name = lexer_.Next();
    if (name == "define") {
      ReadDefinition();
    } else if (IsOneOf(name, {"if", "elif"})) {
      ReadExpression();
    } else if (IsOneOf(name, {"include", "include_next", "import"})) {
      const std::optional<StringRef> header = lexer_.TakeHeaderName();
      if (header) AddHeader(*header, false);
      found_.has_computed_include |= !header;
    } else if (name == "embed") {
      found_.unpredictable = "#embed";
    } else if (name == "pragma" && IsOneOf(lexer_.Next(), {"GCC", "clang"}) &&
               lexer_.Next() == "dependency") {
      found_.unpredictable = "#pragma GCC dependency";
    }
    return lexer_.rest();
  }

 private:
  void AddHeader(StringRef header, bool only_asked) {
    found_.headers.push_back({header.drop_front().drop_back().str(), header[0] == '"', only_asked});
  }

  void ReadDefinition() {
    const StringRef name = lexer_.Next();
    definition_.emplace().is_wrapper = IsOperatorOrWrapper(name);
    const bool has_parameters = lexer_.rest().starts_with("(");
    if (has_parameters) {
      for (StringRef token; !(token = lexer_.Next()).empty() && token != ")";) {
        if (IsIdentifier(token)) definition_->parameters.insert(token);
      }
    } else {
      macros_.object_like.insert(name);
    }
    if (definition_->is_wrapper && (has_parameters || TakeAlias())) macros_.wrappers.insert(name);
    ReadExpression();
  }

  // Reads the body of `#define HAS_INCLUDE __has_include`, if that is what follows.
  bool TakeAlias() {
    DirectiveLexer ahead = lexer_;
    if (!IsOperatorOrWrapper(ahead.Next()) || !ahead.AtEnd()) return false;
    lexer_ = ahead;
    return true;
  }

  // A condition, or a macro's body.
  void ReadExpression() {
    StringRef previous;
    bool follows_defined = false;
    // For each open parenthesis, whether it may be inside the arguments of a macro.
    llvm::SmallVector<bool> in_arguments = {false};
    for (StringRef token; !(token = lexer_.Next()).empty(); previous = token) {
      if (token == "(") {
        in_arguments.push_back(in_arguments.back() || previous == ")" || IsIdentifier(previous));
        if (StartsHeaderName(previous)) found_.unpredictable = kComputedName;
        continue;
      }
      if (token == ")" && in_arguments.size() > 1) in_arguments.pop_back();
      if (std::exchange(follows_defined, token == "defined")) continue;
      if (token == "__has_embed") found_.unpredictable = "#embed";
      if (MayEndPastedOperator(token, lexer_)) found_.unpredictable = kComputedName;
      if (IsOperatorOrWrapper(token) && !ReadQuestion(token, in_arguments.back())) {
        found_.unpredictable = kComputedName;
      }
    }
  }

  // After a '(' in a condition, a header's name shows a __has_include that macros put together, as
  // in HAS(include)(<a.h>). A string after a plain name is common, as in __has_warning("-Wall").
  bool StartsHeaderName(StringRef callee) const {
    DirectiveLexer ahead = lexer_;
    if (definition_) return false;
    if (ahead.Take('<')) return !ahead.rest().empty() && IsIdentifierCharacter(ahead.rest()[0]);
    return callee == ")" && ahead.Take('"');
  }

  // From after __has_include or a wrapper. Fails unless it can tell which header is meant.
  bool ReadQuestion(StringRef callee, bool in_arguments) {
    if (!lexer_.Take('(')) {
      macros_.uncalled.insert(callee);
      return !IsOperator(callee);
    }
    const std::optional<StringRef> header = lexer_.TakeHeaderName();
    if (!header) {
      // A wrapper may pass its operand on, since the calls of the wrapper are scanned too.
      return definition_ && definition_->is_wrapper && definition_->parameters.size() == 1 &&
             definition_->parameters.contains(lexer_.Next()) && lexer_.Take(')');
    }
    AddHeader(*header, true);
    if (!lexer_.Take(')')) return false;
    // "name" is looked for beside the file with the #if, which for a macro could be any file.
    if (header->starts_with("\"")) return !definition_;
    const bool is_verbatim = !definition_ && !in_arguments && IsOperator(callee);
    return is_verbatim || NoteExpandedName(header->drop_front().drop_back());
  }

  // For a <name> that reaches __has_include through a macro, so that the preprocessor expands any
  // macro in it. Records its identifiers, and fails if one of them may be a macro that no file
  // defines.
  bool NoteExpandedName(StringRef name) {
    for (const std::string& word : Split(name, "/.+-")) {
      const bool is_parameter = definition_ && definition_->parameters.contains(word);
      if (is_parameter || MayBePredefined(word) || !llvm::all_of(word, IsIdentifierCharacter)) {
        return false;
      }
      macros_.in_header_names.insert(word);
    }
    return !name.contains("//");
  }

  DirectiveLexer lexer_;
  Directives& found_;
  MacroNames& macros_;
  std::optional<Definition> definition_;
};

// Whether only blanks, or the end of a comment, stand before `at` on its line.
bool StartsLine(StringRef text, size_t at) {
  const StringRef before = text.take_front(at).rtrim(kDirectiveBlanks);
  return before.empty() || before.back() == '\n' || before.ends_with("*/");
}

// Whether the macro is named anywhere but on a line that is all a // comment.
bool IsUsed(StringRef text, StringRef macro) {
  for (size_t at = 0; (at = FindWord(text, macro, at)) != StringRef::npos;) {
    const size_t line_end = std::min(text.find('\n', at), text.size());
    const StringRef line = text.slice(text.rfind('\n', at) + 1, line_end);
    const StringRef before = line.rsplit(macro).first.ltrim();
    // The // may be inside a block comment or a raw string, which ends before the macro.
    if (!before.starts_with("//") || ContainsAny(before, {"*/", "\""})) return true;
    at = line_end;
  }
  return false;
}

void ScanLogicalLines(StringRef text, Directives& found, MacroNames& macros) {
  size_t bytes_read = 0;
  for (const StringRef introducer : {"#", "%:"}) {
    for (size_t at = 0; (at = FindWord(text, introducer, at)) != StringRef::npos;) {
      const bool is_directive = StartsLine(text, at);
      at += introducer.size();
      if (!is_directive) continue;
      const StringRef rest = text.substr(at);
      bytes_read += rest.size() - DirectiveReader(rest, found, macros).Run().size();
      if (bytes_read > kMaxRereads * text.size()) {
        found.unpredictable = "directives that are hard to tell from comments";
        return;
      }
    }
  }
  for (const StringRef macro : {"__TIME__", "__DATE__", "__TIMESTAMP__"}) {
    if (IsUsed(text, macro)) found.clock_macros.emplace_back(macro);
  }
}

// A name that is in both sets, or empty. Takes the alphabetically first, so that the same files
// always give the same message.
StringRef NameInBoth(const llvm::StringSet<>& few, const llvm::StringSet<>& many) {
  StringRef smallest;
  for (const StringRef name : few.keys()) {
    if (many.contains(name) && (smallest.empty() || name < smallest)) smallest = name;
  }
  return smallest;
}

}  // namespace

std::string MacroNames::Unpredictable() const {
  if (const StringRef name = NameInBoth(in_header_names, object_like); !name.empty()) {
    return Concat("the macro '", name, "' may change a name that __has_include asks for");
  }
  if (const StringRef name = NameInBoth(uncalled, wrappers); !name.empty()) {
    return Concat("the macro '", name, "' gets the name of a header from another macro");
  }
  return "";
}

Directives ScanDirectives(StringRef text, MacroNames& macros) {
  Directives found;
  ScanLogicalLines(LogicalLines(text), found, macros);
  // The options decide whether trigraphs count, so a file that has any is read both ways.
  if (const std::optional<std::string> replaced = WithoutTrigraphs(text)) {
    ScanLogicalLines(LogicalLines(*replaced), found, macros);
  }
  return found;
}

std::string DefinitionsOf(StringRef macro_option) {
  const bool is_list = macro_option.consume_front("-Wp,");
  std::string lines;
  for (const std::string& item : Split(macro_option, is_list ? "," : "")) {
    StringRef definition = item;
    if (!definition.consume_front("-D")) definition.consume_front("--define-macro=");
    const auto [head, body] = definition.split('=');
    // The empty line keeps a final backslash from joining the next definition to this one.
    lines += Concat("#define ", head, " ", body, "\n\n");
  }
  return lines;
}

bool AssemblerReadsFiles(StringRef text) {
  // The assembler takes its directives in any mix of cases.
  for (const StringRef start : {".in", ".iN", ".In", ".IN"}) {
    for (size_t at = 0; (at = FindWord(text, start, at)) != StringRef::npos;) {
      at += start.size();
      StringRef rest = text.substr(at);
      if (!rest.consume_front_insensitive("cbin") && !rest.consume_front_insensitive("clude")) {
        continue;
      }
      // Not a member such as options.include_path, or x.include(y).
      if (StartsWithAny(rest, {" ", "\t", "\\", "\""})) return true;
    }
  }
  return false;
}

}  // namespace gpucc
