// A file's text, divided once for all passes into directives and the text between them.
#pragma once

#include <string>
#include <vector>

#include "lib/preprocess/scanner.h"

namespace gpucc::preprocess {

enum class Directive : uint8_t {
  kNone,  // Text.
  kIf,
  kIfdef,
  kIfndef,
  kElif,
  kElse,
  kEndif,
  kDefine,
  kUndef,
  kInclude,
  kIncludeNext,
  kPragma,
  kEmpty,
  kOther,
};

struct Part {
  Scanner start;    // After a directive's name.
  uint32_t id = 0;  // No other part has it, in any source.
  Directive directive = Directive::kNone;
  uint32_t first_line = 0;
  uint32_t last_line = 0;
  uint32_t next_branch = 0;  // For #if and its like, the index of the #elif, #else or #endif.
};

class Source {
 public:
  // `next_id` is advanced for each part.
  Source(std::string text, bool has_spaceship, uint32_t& next_id);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  // False if its conditionals do not nest, or gcc may divide it in another way.
  bool is_understood() const { return is_understood_; }
  const std::vector<Part>& parts() const { return parts_; }
  StringRef text() const { return text_; }
  // The macro that the whole file is conditional on not being defined, if any.
  StringRef guard() const { return guard_; }

 private:
  void JoinLines();
  void Divide(Scanner scanner);
  void LinkBranches();
  void FindGuard();

  std::string text_;
  std::vector<const char*> splices_;
  std::vector<Part> parts_;
  StringRef guard_;
  bool is_understood_ = true;
};

}  // namespace gpucc::preprocess
