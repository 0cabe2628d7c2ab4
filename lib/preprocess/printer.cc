#include "lib/preprocess/printer.h"

namespace gpucc::preprocess {
namespace {

using enum Kind;

// gcc writes a line marker in place of this many blank lines or more.
constexpr uint32_t kLongGap = 8;

// gcc writes a line marker where tokens change between system header and user code. Before this
// version, it remembers such a change only if it wrote a marker for it.
constexpr int kNotesEverySystemToken = 13;

// The first characters of the punctuators that gcc separates from `before` with a space.
StringRef FollowersOf(StringRef before) {
  constexpr std::pair<StringRef, StringRef> kFollowers[] = {
      {"=", "="},   {"!", "="},  {">", "=>"},  {"<", "=<%:"}, {"+", "=+"},
      {"-", "=->"}, {"*", "="},  {"/", "=/*"}, {"%", "=:%"},  {"&", "=&"},
      {"|", "=|"},  {"^", "="},  {">>", "="},  {"<<", "="},   {":", ":>"},
      {"->", "*"},  {".", ".%"}, {"#", "#%"},  {"<=", ">"}};
  for (const auto& [punctuator, followers] : kFollowers) {
    if (punctuator == before) return followers;
  }
  return "";
}

// Whether gcc puts a space between two tokens that meet at a seam, so that they do not read as one.
bool MightJoin(const Token& before, const Token& after) {
  if (before.kind == kEnd) return after.Is("#");
  const StringRef text = after.text();
  const char punctuator = after.kind == kPunctuator ? text[0] : '\0';
  const bool is_plain_literal = (after.kind == kString || after.kind == kCharacter) &&
                                text.ltrim('R').front() == text.back() &&
                                !llvm::isAlnum(text.back());
  switch (before.kind) {
    case kName:
      return after.kind == kName || is_plain_literal ||
             (after.kind == kNumber && text.find_first_of(".+-'") == StringRef::npos);
    case kNumber:
      return after.kind == kName || after.kind == kNumber ||
             (after.kind == kCharacter && is_plain_literal) ||
             StringRef(".+-").contains(punctuator);
    case kString:
      return before.text().back() == '"' && (after.kind == kName || llvm::isAlpha(text[0]));
    case kPunctuator:
      return FollowersOf(before.text()).contains(punctuator) ||
             (before.Is(".") && after.kind == kNumber);
    default:
      return false;
  }
}

}  // namespace

void Printer::PrintMarker(uint32_t line, System system, StringRef flag) {
  constexpr StringRef kSystemFlags[] = {"\n", " 3\n", " 3 4\n"};
  text_ += std::exchange(state_.is_line_open, false) ? "\n# " : "# ";
  text_ += std::to_string(line);
  for (const StringRef part : {StringRef(" \""), file_, StringRef("\""), flag}) text_ += part;
  text_ += kSystemFlags[static_cast<size_t>(system)];
  state_.line = line;
}

void Printer::ChangeFile(StringRef file, uint32_t line, System system, StringRef flag) {
  file_ = file;
  state_.system = system;
  PrintMarker(line, system, flag);
}

void Printer::EndLine() {
  if (!std::exchange(state_.is_line_open, false)) return;
  text_ += '\n';
  ++state_.line;
}

bool Printer::MoveTo(uint32_t line, std::optional<System> system) {
  EndLine();
  if (line < state_.line || line - state_.line >= kLongGap) {
    PrintMarker(line, system.value_or(state_.system), "");
    return true;
  }
  text_.append(line - state_.line, '\n');
  state_.line = line;
  return false;
}

// The last space before the column is the token's own.
bool Printer::StartLine(uint32_t line, uint32_t column, std::optional<System> system) {
  const bool has_marker = MoveTo(line, system);
  previous_ = {};
  spacing_ = Spacing::kOpen;
  state_.is_line_open = true;
  if (column > 2) text_.append(column - 2, ' ');
  return has_marker;
}

bool Printer::PrintSpace(const Token& token) {
  const bool is_after_seam = std::exchange(state_.is_after_seam, false);
  if (!is_after_seam && (!token.is_spaced || token.kind == kPragma)) return false;
  bool has_marker = false;
  if (token.line != state_.line) {
    has_marker = token.kind == kPragma ? MoveTo(token.line, token.system)
                                       : StartLine(token.line, token.column, token.system);
  } else if (!(spacing_ == Spacing::kOpen ? token.is_spaced : spacing_ == Spacing::kSpace) &&
             !MightJoin(previous_, token)) {
    return false;
  }
  text_ += ' ';
  state_.is_line_open = true;
  return has_marker;
}

void Printer::Print(const Token& token) {
  if (token.kind == kSeam) {
    state_.is_after_seam = true;
    spacing_ = token.seam.Apply(spacing_);
    return;
  }
  const bool has_marker = PrintSpace(token);
  spacing_ = Spacing::kOpen;
  previous_ = token;
  const bool is_system_token = token.system != System::kNo;
  if (is_system_token != state_.was_system_token) {
    const bool marks = !has_marker && !token.is_builtin && token.kind != kPragma;
    if (marks) StartLine(token.line, token.column, token.system);
    if (marks || version_ >= kNotesEverySystemToken) state_.was_system_token = is_system_token;
  }
  if (token.kind == kPragma) MoveTo(token.line, token.system);
  text_ += token.text();
  state_.is_line_open = true;
  if (token.kind == kPragma) EndLine();
  if (token.kind == kString) state_.line += token.text().count('\n');
}

void Printer::PrintDirective(const Token& token) {
  MoveTo(token.line);
  previous_ = {};
  spacing_ = Spacing::kOpen;
  Print(token);
}

void Printer::PrintLine(uint32_t line, StringRef text) {
  MoveTo(line);
  text_ += text;
  state_.is_line_open = true;
  EndLine();
}

void Printer::Repeat(StringRef text, const State& after) {
  text_ += text;
  state_ = after;
}

}  // namespace gpucc::preprocess
