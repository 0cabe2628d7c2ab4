// Expands the text between directives and prints it, unless an earlier pass has the result.
#pragma once

#include <functional>
#include <optional>

#include "lib/preprocess/expander.h"

namespace gpucc::preprocess {

class Expansion : Surroundings {
 public:
  // A macro's arguments may go on past conditionals. `next_text` carries those out, and gives the
  // text part that follows them, or null.
  Expansion(Cursor& cursor, std::function<const Part*()> next_text)
      : cursor_(cursor), next_text_(std::move(next_text)) {}

  void Run(const Part& part);

  // Gives the expander from which to read what a directive's `operands` expand to.
  Expander& Start(ArrayRef<Token> operands);

 private:
  void Watch(const Part& part, StringRef text);

  Token Read(bool in_arguments) override;
  bool ReadOpening() override;
  Token Evaluate(const Token& name, Expander& expander) override;

  Cursor& cursor_;
  std::function<const Part*()> next_text_;
  Expander text_{*this, cursor_};
  Expander directive_{*this, cursor_};
  std::optional<Scanner> scanner_;  // In the text that is being expanded.
  bool has_looked_ahead_ = false;   // A macro's name was just found to have no '(' after it.
};

}  // namespace gpucc::preprocess
