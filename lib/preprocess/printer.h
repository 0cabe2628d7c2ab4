// Lays tokens out as gcc -E does, to the byte: its line markers, blank lines and spaces.
#pragma once

#include <optional>
#include <string>

#include "lib/preprocess/token.h"

namespace gpucc::preprocess {

class Printer {
 public:
  // gcc's first number.
  explicit Printer(int version) : version_(version) {}

  // Everything from earlier output that affects how later lines of the same file are laid out.
  struct State {
    uint32_t line = 0;
    System system = System::kNo;  // Of the file.
    bool is_line_open = false;
    bool is_after_seam = false;
    bool was_system_token = false;

    bool operator==(const State&) const = default;
  };

  // Goes on in `file`, whose name has no character that needs an escape. `flag` is "", or " 1" for
  // entering it, or " 2" for coming back.
  void ChangeFile(StringRef file, uint32_t line, System system, StringRef flag);
  // Ends the open line, and moves to one of the same file. Says whether it wrote a marker, whose
  // flag is the file's unless `system` is given.
  bool MoveTo(uint32_t line, std::optional<System> system = std::nullopt);
  // The same, and indents.
  bool StartLine(uint32_t line, uint32_t column, std::optional<System> system = std::nullopt);
  void EndLine();
  void Print(const Token& token);
  // For a pragma token that comes from a directive.
  void PrintDirective(const Token& token);
  void PrintLine(uint32_t line, StringRef text);

  // Adds what was printed before, from an equal state.
  void Repeat(StringRef text, const State& after);

  const State& state() const { return state_; }
  std::string& text() { return text_; }

 private:
  bool PrintSpace(const Token& token);  // Says whether it wrote a marker.
  void PrintMarker(uint32_t line, System system, StringRef flag);

  int version_;
  std::string text_;
  StringRef file_;
  State state_;
  Spacing spacing_ = Spacing::kOpen;
  Token previous_;  // On this line.
};

}  // namespace gpucc::preprocess
