#include "lib/support/text.h"

#include "lib/support/find_word.h"

namespace gpucc {

Words ConcatWords(std::initializer_list<ArrayRef<std::string>> lists) {
  Words words;
  for (const ArrayRef<std::string> list : lists) Append(words, list);
  return words;
}

bool IsOneOf(StringRef text, std::initializer_list<StringRef> choices) {
  return llvm::is_contained(choices, text);
}

bool StartsWithAny(StringRef text, std::initializer_list<StringRef> prefixes) {
  return llvm::any_of(prefixes, [&](StringRef prefix) { return text.starts_with(prefix); });
}

bool ContainsAny(StringRef text, std::initializer_list<StringRef> parts) {
  return llvm::any_of(parts, [&](StringRef part) { return text.contains(part); });
}

bool AnyStartsWith(ArrayRef<std::string> words, std::initializer_list<StringRef> prefixes) {
  return llvm::any_of(words, [&](StringRef word) { return StartsWithAny(word, prefixes); });
}

bool AnyEndsWith(ArrayRef<std::string> words, StringRef suffix) {
  return llvm::any_of(words, [&](StringRef word) { return word.ends_with(suffix); });
}

std::string ReplaceAll(StringRef text, StringRef from, StringRef to) {
  if (from.empty()) return text.str();
  std::string result;
  result.reserve(text.size());
  for (size_t at = FindWord(text, from); at != StringRef::npos; at = FindWord(text, from)) {
    result += text.take_front(at);
    result += to;
    text = text.drop_front(at + from.size());
  }
  result += text;
  return result;
}

Words Split(StringRef text, StringRef separators) {
  llvm::SmallVector<StringRef> parts;
  llvm::SplitString(text, parts, separators);
  return {parts.begin(), parts.end()};
}

}  // namespace gpucc
