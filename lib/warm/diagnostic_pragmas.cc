#include "lib/warm/diagnostic_pragmas.h"

#include <set>

#include "lib/formats/code_lines.h"
#include "lib/formats/colour.h"
#include "llvm/Support/Regex.h"

namespace gpucc::warm {
namespace {

// The words after `#pragma GCC diagnostic`. None for any other line.
Words DiagnosticPragma(StringRef line) {
  const Words words = line.starts_with("#") ? Split(line, " \"=") : Words{};
  if (words.size() < 4 || words[1] != "GCC" || words[2] != "diagnostic") return {};
  return ArrayRef(words).drop_front(3).vec();
}

struct Warning {
  std::string file;  // With quotes.
  uint64_t line = 0;
  std::string option;
  bool is_found = false;
};

// Gives none if there is any other kind of message. A note may belong to a warning, or stand alone.
std::vector<Warning> ReadWarnings(StringRef messages) {
  const llvm::Regex pattern(R"(^([^ :]+):([0-9]+):[0-9]+: warning: .* \[(-W[^]=]+)=?\]$)");
  std::vector<Warning> warnings;
  for (const std::string& line : Split(WithoutColour(messages), "\n")) {
    if (llvm::SmallVector<StringRef> parts; pattern.match(line, &parts)) {
      warnings.push_back({Concat('"', parts[1], '"'), std::stoull(parts[2].str()), parts[3].str()});
    } else if (line[0] != ' ' &&
               !ContainsAny(
                   line, {": In ", ": At global scope", "In file included from", "In function",
                          "In member function", "required from", "required by", "[ skipping "})) {
      return {};
    }
  }
  return warnings;
}

}  // namespace

std::string DiagnosticPragmas(StringRef prefix) {
  std::string lines;
  ForEachCodeLine(prefix, [&](const CodeLine& line) {
    if (!DiagnosticPragma(line.text).empty()) (lines += line.text) += '\n';
  });
  return lines;
}

bool AreAllIgnored(StringRef messages, StringRef text) {
  std::vector<Warning> warnings = ReadWarnings(messages);
  if (warnings.empty()) return false;
  std::vector<std::set<std::string>> ignored(1);  // A stack.
  bool any_is_on = false;
  ForEachCodeLine(text, [&](const CodeLine& line) {
    const Words pragma = DiagnosticPragma(line.text);
    if (pragma == Words{"push"}) {
      ignored.push_back(ignored.back());
    } else if (pragma == Words{"pop"}) {
      ignored.pop_back();
      if (ignored.empty()) ignored.emplace_back();
    } else if (pragma.size() == 2 && pragma[0] == "ignored") {
      ignored.back().insert(pragma[1]);
    } else if (!pragma.empty()) {
      ignored.back().clear();
    }
    // A header may be in the text several times.
    for (Warning& warning : warnings) {
      if (warning.line != line.number || warning.file != line.file) continue;
      warning.is_found = true;
      any_is_on |= !ignored.back().contains(warning.option);
    }
  });
  return !any_is_on && llvm::all_of(warnings, std::mem_fn(&Warning::is_found));
}

}  // namespace gpucc::warm
