// Ways to write libraries on the host compiler's link line.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

// Given as it is to the linker, so that neither an earlier -x nor a comma affects it.
inline Words ForLinker(ArrayRef<std::string> words) {
  Words arguments;
  for (const std::string& word : words) Append(arguments, {"-Xlinker", word});
  return arguments;
}

inline Words AsNeeded(ArrayRef<std::string> libraries) {
  Words words = {"-Wl,--push-state,--as-needed"};
  Append(words, libraries);
  words.emplace_back("-Wl,--pop-state");
  return words;
}

}  // namespace gpucc
