#include "lib/support/text.h"

#include "lib/support/find_word.h"

namespace gpucc {

bool IsOneOf(StringRef text, std::initializer_list<StringRef> choices) {
  return llvm::is_contained(choices, text);
}

bool StartsWithAny(StringRef text, std::initializer_list<StringRef> prefixes) {
  return llvm::any_of(prefixes, [&](StringRef prefix) { return text.starts_with(prefix); });
}

bool ContainsAny(StringRef text, std::initializer_list<StringRef> parts) {
  return llvm::any_of(parts, [&](StringRef part) { return text.contains(part); });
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
