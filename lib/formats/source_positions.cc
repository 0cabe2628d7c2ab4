#include "lib/formats/source_positions.h"

#include "lib/formats/braces.h"
#include "lib/formats/code_lines.h"
#include "lib/support/find_word.h"
#include "lib/support/hash.h"

namespace gpucc {
namespace {

// std::source_location and its imitations take the built-in functions as default arguments of a
// static member with this name.
constexpr StringRef kFactory = "current";

enum class Readers { kNone, kOnlyFactoryCalls, kUnknown };

std::vector<size_t> PlacesOf(StringRef text, StringRef word) {
  std::vector<size_t> places;
  for (size_t at = 0; (at = FindWord(text, word, at)) != StringRef::npos; at += word.size())
    places.push_back(at);
  return places;
}

// Whether `place` is inside the parentheses of `current(...)`.
bool IsFactoryParameter(StringRef text, size_t place) {
  int depth = 0;
  while (place > 0 && !StringRef(";{}").contains(text[place - 1])) {
    --place;
    if (text[place] == ')') ++depth;
    if (text[place] == '(' && depth-- == 0)
      return text.take_front(place).rtrim().ends_with(Concat(" ", kFactory));
  }
  return false;
}

Readers FindReaders(StringRef text) {
  Readers readers = Readers::kNone;
  for (const size_t place : PlacesOf(text, "__builtin_")) {
    const StringRef name = text.substr(place).split("__builtin_").second;
    if (!StartsWithAny(name, {"FILE", "LINE", "COLUMN", "source_location"})) continue;
    if (!IsFactoryParameter(text, place)) return Readers::kUnknown;
    readers = Readers::kOnlyFactoryCalls;
  }
  if (readers == Readers::kNone) return readers;
  // Outside a function's body, the call may be a default argument in its turn.
  const std::optional<Braces> braces = MatchBraces(text);
  if (!braces) return Readers::kUnknown;
  for (const size_t place : PlacesOf(text, kFactory)) {
    const bool is_member_call = text.take_front(place).rtrim().ends_with("::") &&
                                text.substr(place + kFactory.size()).ltrim().starts_with("(");
    if (is_member_call && !braces->IsInBody(text.data() + place)) return Readers::kUnknown;
  }
  return readers;
}

bool MayCallFactory(StringRef line) {
  return llvm::any_of(PlacesOf(line, kFactory), [&](size_t place) {
    const StringRef rest = line.substr(place + kFactory.size()).ltrim();
    return rest.empty() || rest.starts_with("(");
  });
}

}  // namespace

bool MayUseMainFileName(StringRef text) {
  const Readers readers = FindReaders(text);
  if (readers != Readers::kOnlyFactoryCalls) return readers == Readers::kUnknown;
  const StringRef main_file = MainFileOf(text);
  bool calls = false;
  ForEachCodeLine(text, [&](const CodeLine& line) {
    calls |= line.file == main_file && MayCallFactory(line.text);
  });
  return calls;
}

std::optional<std::string> DigestWithoutLineNumbers(StringRef text) {
  const Readers readers = FindReaders(text);
  if (readers == Readers::kUnknown) return std::nullopt;
  std::string code = Concat(MainFileOf(text), "\n");
  code.reserve(text.size());
  CodeLine previous;
  // A call's position is that of its name or of its parenthesis, which may be on the next line.
  bool previous_may_call = false;
  const bool is_followed = ForEachCodeLine(text, [&](const CodeLine& line) {
    if (line.file != previous.file || line.system_flags != previous.system_flags)
      code += Concat("# ", line.file, line.system_flags, "\n");
    const bool may_call = readers != Readers::kNone && MayCallFactory(line.text);
    if (may_call || previous_may_call) code += Concat("# ", line.number, "\n");
    (code += line.text) += '\n';
    previous = line;
    previous_may_call = may_call;
  });
  return is_followed ? std::optional(HashText(code)) : std::nullopt;
}

}  // namespace gpucc
