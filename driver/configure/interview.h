// Gets each answer from the inputs, from the person at the terminal, or from what was detected.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "driver/configure/inputs.h"

namespace gpucc {

struct Question {
  const char* name;  // Its key in the inputs.
  const char* text;
  StatusOr<std::string> detected;  // The default, or why there is none.
  // Checks an answer, and records it if it is valid.
  std::function<Status(const std::string&)> accept;
};

class Interview {
 public:
  Interview(std::map<std::string, Input> inputs, bool is_interactive)
      : inputs_(std::move(inputs)), is_interactive_(is_interactive) {}

  // It has no value if none was given.
  Input Given(const char* name) const;

  // On a terminal an invalid answer is asked for again. Elsewhere it is the result.
  Status Ask(const Question& question) const;
  StatusOr<bool> AskYesOrNo(const char* name, const char* text, bool detected) const;

 private:
  std::map<std::string, Input> inputs_;
  bool is_interactive_;
};

}  // namespace gpucc
