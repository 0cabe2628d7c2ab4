#include "lib/cache/unused_macros.h"

#include <map>
#include <set>

#include "lib/formats/directive_lexer.h"
#include "lib/support/files.h"
#include "lib/support/find_word.h"

namespace gpucc {
namespace {

bool IsInWord(char c) { return llvm::isAlnum(c) || c == '_'; }

// The NAME of -DNAME or -DNAME=VALUE. Empty for any other option, and for a definition that a
// compiler could object to even if it is never used, or that nvcc's shell could alter.
StringRef PlainlyDefinedName(const Property& option) {
  StringRef text = option.value;
  if (option.label != kPreprocessorOptionLabel || !text.consume_front("-D")) return "";
  auto [name, value] = text.split('=');
  const bool is_string = value.consume_front("\"");
  if (is_string && !value.consume_back("\"")) return "";
  const auto is_plain = [&](char c) {
    return IsInWord(c) || StringRef(is_string ? ".+-:/@~= " : ".+-:/").contains(c);
  };
  // Compilers have macros and operators of their own, and nvcc generates code, which no file needs
  // to name. Those names start with an underscore or have a small letter.
  return !name.empty() && llvm::isAlpha(name[0]) && name == name.upper() &&
                 llvm::all_of(name, IsInWord) && llvm::all_of(value, is_plain)
             ? name
             : "";
}

std::map<StringRef, std::set<StringRef>> DefinitionsIn(const Key& key) {
  std::map<StringRef, std::set<StringRef>> definitions;
  for (const Property& property : key.properties()) {
    if (const StringRef name = PlainlyDefinedName(property); !name.empty())
      definitions[name].insert(property.value);
  }
  return definitions;
}

bool Spells(const std::string& path, const Words& names) {
  const StatusOr<std::string> bytes = ReadFile(path);
  if (!bytes.ok()) return true;
  const std::string text = Concat(" ", LogicalLines(*bytes), " ");
  for (const std::string& name : names) {
    for (size_t at = 0; (at = FindWord(text, name, at)) != StringRef::npos; ++at) {
      if (!IsInWord(text[at - 1]) && !IsInWord(text[at + name.size()])) return true;
    }
  }
  return false;
}

}  // namespace

std::optional<Key> WithUnusedMacros(const Key& key, const Words& names) {
  Key rest = key.Without([&](const Property& property) {
    return property.label == kUnusedMacroLabel ||
           llvm::is_contained(names, PlainlyDefinedName(property));
  });
  auto definitions = DefinitionsIn(key);
  for (const std::string& name : names) {
    const auto mentions = [&](const Property& property) {
      return StringRef(property.value).contains(name) && property.label != kUnusedMacroLabel;
    };
    // Two different definitions on one line draw a warning.
    if (definitions[name].size() > 1 || llvm::any_of(rest.properties(), mentions))
      return std::nullopt;
    rest.Add({kUnusedMacroLabel, name});
  }
  return rest;
}

Words MacrosToRuleOut(const Key& earlier, const Key& now, const Words& files) {
  auto before = DefinitionsIn(earlier);
  auto after = DefinitionsIn(now);
  Words names = earlier.Values(kUnusedMacroLabel);
  for (const auto* side : {&before, &after}) {
    for (const StringRef name : llvm::make_first_range(*side)) {
      if (before[name] != after[name] && !llvm::is_contained(names, name)) names.emplace_back(name);
    }
  }
  llvm::sort(names);
  const std::optional<Key> one = WithUnusedMacros(earlier, names);
  const std::optional<Key> other = WithUnusedMacros(now, names);
  if (!one || !other || one->properties() != other->properties() ||
      llvm::any_of(files, [&](const std::string& path) { return Spells(path, names); }))
    return {};
  return names;
}

}  // namespace gpucc
