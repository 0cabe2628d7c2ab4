// The macros that the preprocessor works out itself.
#pragma once

#include "lib/preprocess/cursor.h"
#include "lib/preprocess/expander.h"

namespace gpucc::preprocess {

class Specials {
 public:
  explicit Specials(Cursor& cursor) : cursor_(cursor) {}

  // As Surroundings::Evaluate.
  Token Evaluate(const Token& name, Expander& expander, bool in_directive);

 private:
  std::string ValueOf(const Token& name, Expander& expander);
  Tokens ReadOperands(Expander& expander);
  Token RunPragma(const Token& name, Expander& expander);
  std::string Ask(const std::string& question, StringRef guess);

  Cursor& cursor_;
  uint64_t counter_ = 0;
};

}  // namespace gpucc::preprocess
