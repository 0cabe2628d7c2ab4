// Spares cicc's optimiser after an edit that only host code sees.
//
// cicc must still parse, since host code decides which kernels are instantiated. It then writes the
// device code that is used as C, in its .gpu file. That file, and all of the text but the bodies of
// plain host functions, are the key of the PTX.
#pragma once

#include "lib/warm/attempt.h"
#include "lib/warm/prefix_text.h"

namespace gpucc::warm {

class ParsedCode {
 public:
  // For when cicc has reported Report::kParsed. Gives nothing if the PTX may depend on more.
  static std::optional<ParsedCode> Read(const Attempt& attempt, const PrefixText& text,
                                        const ProcessResult& so_far);

  // Finishes the outputs in the attempt's folder, if the same code has been optimised before.
  bool RestoreRest() const;
  // For when cicc has succeeded. Keeps what it has added to each output since it parsed: the whole
  // PTX, and the last line of the stub. Keeps nothing if it did more than that.
  void SaveRest(const ProcessResult& result) const;

 private:
  explicit ParsedCode(const Attempt& attempt) : attempt_(&attempt) {}

  const Attempt* attempt_;
  std::string key_;
  Words paths_;    // Of the outputs, in the attempt's folder.
  Words written_;  // What they held after parsing.
  std::string printed_;
  int64_t started_ = FileClockNow();
};

}  // namespace gpucc::warm
