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
  // Copies of those macros with another system-header flag, which #pragma pop_macro can give them.
  std::map<std::pair<const Macro*, System>, Macro> moved_macros;
  // gcc's answers, and the guesses that it has yet to confirm. The keys are Gcc::Answer's
  // questions.
  llvm::StringMap<std::string> answers;
  std::map<std::string, std::string> guesses;
};

}  // namespace gpucc::preprocess
