// Expands the macros in a stream of tokens. It emits a seam (Kind::kSeam) at each end of an
// expansion, from which the printer works out gcc's spacing.
#pragma once

#include <optional>

#include "lib/preprocess/cursor.h"

namespace gpucc::preprocess {

class Expander;

// Gives an Expander its input, and evaluates special macros for it.
class Surroundings {
 public:
  virtual ~Surroundings() = default;

  // The next token of the text. Only a macro's arguments go on past a directive.
  virtual Token Read(bool in_arguments) = 0;
  // Reads the next token of the text if it is an opening parenthesis.
  virtual bool ReadOpening() = 0;
  // Reads the operands of a special macro from `expander`. The result may be a seam.
  virtual Token Evaluate(const Token& name, Expander& expander) = 0;
};

class Expander {
 public:
  Expander(Surroundings& surroundings, Cursor& cursor)
      : surroundings_(surroundings), cursor_(cursor) {}
  Expander(const Expander&) = delete;
  Expander& operator=(const Expander&) = delete;
  ~Expander();

  // Reads a directive's tokens in place of the text, up to the kEnd that they give.
  void Start(ArrayRef<Token> tokens);

  // Gives kEnd after a refusal too.
  Token Next();
  Token NextSpelled();  // Skips seams.
  Token NextUnexpanded();

  // Whether the last token came straight from what Start was given.
  bool is_reading_directive() const { return layers_.size() == 1 && layers_[0].is_closed; }
  // Whether the next token of an #if is evaluated. The operand after `0 &&`, for one, is not.
  void set_counts(bool counts) { counts_ = counts; }
  bool counts() const { return counts_; }
  bool is_reading_text() const { return layers_.empty(); }
  // Whether the last token came from a macro.
  bool is_in_macro() const;
  // About the macro call in the source text that is being expanded. __LINE__ depends on both.
  bool outermost_takes_arguments() const { return outermost_takes_arguments_; }
  uint32_t outermost_line() const { return outermost_line_; }

 private:
  // Tokens that are read before the rest.
  struct Layer {
    Tokens tokens;
    size_t next = 0;
    Symbol* macro = nullptr;
    bool is_closed = false;  // Nothing is read beyond it.
  };
  struct Argument {
    Tokens written;
    std::optional<Tokens> expanded;
    std::optional<Token> quoted;
    bool is_missing = false;  // As in F(a) for F(x, ...). In F(a,) the argument is only empty.
  };
  using Arguments = llvm::SmallVector<Argument, 4>;

  Tokens NewBuffer();
  void Recycle(Tokens buffer);
  void Push(Tokens tokens, Symbol* macro = nullptr, bool is_closed = false);
  void PushCopy(ArrayRef<Token> tokens, bool is_closed = false);
  void Pop();

  Token Fetch(bool in_arguments);
  Token Paste(Token left);
  bool Enter(const Token& name, const Macro& macro);
  bool FindOpening();
  Arguments ReadArguments(const Macro& macro);
  const Tokens& Expanded(Argument& argument);
  Token Quote(const Tokens& argument);
  Tokens Substitute(const Token& name, const Macro& macro, Arguments& arguments);
  void AddArgument(const Macro& macro, size_t index, Argument& argument, Tokens& result);

  Surroundings& surroundings_;
  Cursor& cursor_;
  Reads& reads_ = cursor_.shared.reads;
  Refusal& refusal_ = cursor_.refusal;

  std::vector<Layer> layers_;
  std::vector<Tokens> spare_;
  size_t macro_layers_ = 0;
  size_t calls_ = 0;           // The calls of Enter that have not returned.
  size_t open_arguments_ = 0;  // The arguments that are being expanded.
  size_t work_ = 0;            // Tokens made for the outermost macro.
  // The system flag of the special macro that was just evaluated, until the next token is scanned.
  // gcc gives that flag to a string that # makes meanwhile, which shows in its line markers.
  std::optional<System> last_special_;
  bool counts_ = true;
  bool outermost_takes_arguments_ = false;
  uint32_t outermost_line_ = 0;
};

}  // namespace gpucc::preprocess
