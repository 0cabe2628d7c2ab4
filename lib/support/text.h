// Small string helpers that LLVM's StringRef lacks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace gpucc {

using llvm::ArrayRef;
using llvm::StringRef;
using Words = std::vector<std::string>;

template <typename... Parts>
std::string Concat(const Parts&... parts) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  (stream << ... << parts);
  return text;
}

inline void Append(Words& words, ArrayRef<std::string> more) {
  words.insert(words.end(), more.begin(), more.end());
}
Words ConcatWords(std::initializer_list<ArrayRef<std::string>> lists);

bool IsOneOf(StringRef text, std::initializer_list<StringRef> choices);
bool StartsWithAny(StringRef text, std::initializer_list<StringRef> prefixes);
bool ContainsAny(StringRef text, std::initializer_list<StringRef> parts);
bool AnyStartsWith(ArrayRef<std::string> words, std::initializer_list<StringRef> prefixes);
bool AnyEndsWith(ArrayRef<std::string> words, StringRef suffix);

std::string ReplaceAll(StringRef text, StringRef from, StringRef to);

// The non-empty runs of `text` between any of the `separators`.
Words Split(StringRef text, StringRef separators);

}  // namespace gpucc
