#include "lib/formats/source_positions.h"

#include "lib/formats/braces.h"
#include "lib/formats/code_lines.h"
#include "lib/support/find_word.h"
#include "lib/support/hash.h"
#include "llvm/ADT/StringSet.h"

namespace gpucc {
namespace {

// std::source_location and its imitations take the built-in functions as default arguments of a
// static member with this name.
constexpr StringRef kFactory = "current";

// How the assert() of glibc 2.39 and later ends in C++. Its first argument is a string.
constexpr StringRef kAssertFailure = "__assert_fail";
constexpr StringRef kAssertArguments =
    ", __builtin_FILE (), __builtin_LINE (), __extension__ __PRETTY_FUNCTION__))";

// The code that asks for a position, if all of it is understood.
struct Readers {
  bool has_factory = false;
  llvm::StringSet<> files_with_assertions;  // As the markers write them.
};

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

StringRef SkipSpaceAndMarkers(StringRef text) {
  while ((text = text.ltrim()).starts_with("# ")) text = text.split('\n').second;
  return text;
}

// The arguments of each assert() that ends a statement. That is no default argument, so it gives
// its own position and no other.
std::vector<StringRef> AssertionArguments(StringRef text) {
  std::vector<StringRef> found;
  for (const size_t place : PlacesOf(text, kAssertFailure)) {
    StringRef rest = text.substr(place + kAssertFailure.size());
    if (!rest.consume_front(" (")) continue;
    rest = SkipSpaceAndMarkers(rest);
    if (!rest.starts_with("\"")) continue;
    rest = SkipSpaceAndMarkers(rest.substr(SkipLiteral(rest, 0)));
    const StringRef arguments = rest.take_front(kAssertArguments.size());
    if (rest.consume_front(kAssertArguments) && SkipSpaceAndMarkers(rest).starts_with(";"))
      found.push_back(arguments);
  }
  return found;
}

std::optional<Readers> FindReaders(StringRef text) {
  Readers readers;
  const std::vector<StringRef> assertions = AssertionArguments(text);
  auto assertion = assertions.begin();
  for (const size_t place : PlacesOf(text, "__builtin_")) {
    const StringRef name = text.substr(place).split("__builtin_").second;
    if (!StartsWithAny(name, {"FILE", "LINE", "COLUMN", "source_location"})) continue;
    while (assertion != assertions.end() && assertion->end() < name.begin()) ++assertion;
    if (assertion != assertions.end() && assertion->begin() < name.begin()) continue;
    if (!IsFactoryParameter(text, place)) return std::nullopt;
    readers.has_factory = true;
  }
  assertion = assertions.begin();
  const auto note_file = [&](const CodeLine& line) {
    for (; assertion != assertions.end() && assertion->begin() < line.text.end(); ++assertion)
      readers.files_with_assertions.insert(line.file);
  };
  if (!assertions.empty() && !ForEachCodeLine(text, note_file)) return std::nullopt;
  if (!readers.has_factory) return readers;
  // Outside a function's body, the call may be a default argument in its turn.
  const std::optional<Braces> braces = MatchBraces(text);
  if (!braces) return std::nullopt;
  for (const size_t place : PlacesOf(text, kFactory)) {
    const bool is_member_call = text.take_front(place).rtrim().ends_with("::") &&
                                text.substr(place + kFactory.size()).ltrim().starts_with("(");
    if (is_member_call && !braces->IsInBody(text.data() + place)) return std::nullopt;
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
  const std::optional<Readers> readers = FindReaders(text);
  const StringRef main_file = MainFileOf(text);
  if (!readers || readers->files_with_assertions.contains(main_file)) return true;
  if (!readers->has_factory) return false;
  bool calls = false;
  ForEachCodeLine(text, [&](const CodeLine& line) {
    calls |= line.file == main_file && MayCallFactory(line.text);
  });
  return calls;
}

std::optional<std::string> DigestWithoutLineNumbers(StringRef text) {
  const std::optional<Readers> readers = FindReaders(text);
  if (!readers) return std::nullopt;
  std::string code = Concat(MainFileOf(text), "\n");
  code.reserve(text.size());
  CodeLine previous;
  // A call's position is that of its name or of its parenthesis, which may be on the next line.
  bool previous_may_call = false;
  const bool is_followed = ForEachCodeLine(text, [&](const CodeLine& line) {
    if (line.file != previous.file || line.system_flags != previous.system_flags)
      code += Concat("# ", line.file, line.system_flags, "\n");
    const bool may_call = readers->has_factory && MayCallFactory(line.text);
    // cudafe++ may join a statement's lines, so an assertion can show the number of another.
    if (may_call || previous_may_call || readers->files_with_assertions.contains(line.file))
      code += Concat("# ", line.number, "\n");
    (code += line.text) += '\n';
    previous = line;
    previous_may_call = may_call;
  });
  return is_followed ? std::optional(HashText(code)) : std::nullopt;
}

}  // namespace gpucc
