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

  // Puts the PTX into the attempt's folder, if it is known.
  bool RestorePtx() const;
  // For when cicc has succeeded. Keeps the PTX, unless the optimiser did more than write it.
  void SavePtx(const ProcessResult& result) const;

 private:
  ParsedCode(const Attempt& attempt, Query query) : attempt_(&attempt), query_(std::move(query)) {}

  const Attempt* attempt_;
  Query query_;
  Words ptx_;
  std::string generated_;  // The digest of the other outputs.
  std::string printed_;
  int64_t started_ = FileClockNow();
};

}  // namespace gpucc::warm
