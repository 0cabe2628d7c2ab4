// What the passes over one source have in common, and what each leaves for the next.
#pragma once

#include <map>

#include "lib/preprocess/files.h"
#include "lib/preprocess/gcc.h"
#include "lib/preprocess/macro.h"
#include "lib/preprocess/memos.h"

namespace gpucc::preprocess {

struct Shared {
  explicit Shared(Dialect given) : dialect(std::move(given)), files(dialect.has_spaceship) {}

  Dialect dialect;
  Symbols symbols;
  Files files;
  Reads reads;
  Memos memos;
  // By their text, so that a definition which two files make counts as one.
  llvm::StringMap<Macro> macros;
  // Copies of those, as a file of another kind would spell them.
  std::map<std::pair<const Macro*, System>, Macro> moved_macros;
  // Both by the question for Gcc::Answer.
  llvm::StringMap<std::string> answers;
  std::map<std::string, std::string> guesses;
};

}  // namespace gpucc::preprocess
