// Putting file names and messages into JSON, which holds only UTF-8.
#pragma once

#include "lib/support/text.h"
#include "llvm/Support/JSON.h"

namespace gpucc {

inline llvm::json::Value JsonText(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

inline llvm::json::Value JsonTexts(const Words& texts) {
  return llvm::json::Array(llvm::map_range(texts, JsonText));
}

// Leaves out the members that are false, zero or empty.
inline llvm::json::Object WithoutEmptyValues(llvm::json::Object object) {
  const llvm::json::Array empty{false, 0, "", llvm::json::Array(), llvm::json::Object()};
  for (auto member = object.begin(); member != object.end(); ++member) {
    if (llvm::is_contained(empty, member->second)) object.erase(member);
  }
  return object;
}

}  // namespace gpucc
