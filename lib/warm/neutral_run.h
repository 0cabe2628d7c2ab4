// A run of cicc or cudafe++ with nothing in it that is particular to one source.
//
// A forked process keeps its parent's arguments. So they name each file through kFolderPath, and
// the source by a placeholder. The real names are put back into the outputs and messages.
#pragma once

#include "lib/warm/attempt.h"
#include "lib/warm/prefix_text.h"

namespace gpucc::warm {

class NeutralRun {
 public:
  // Fills the attempt's folder with the inputs.
  static StatusOr<NeutralRun> Prepare(const Attempt& attempt);

  const Command& command() const { return command_; }
  const PrefixText& text() const { return text_; }

  // Writes the step's outputs from those in the attempt's folder.
  Status DeliverOutputs() const;
  std::string WithRealNames(std::string text) const;

 private:
  explicit NeutralRun(const Attempt& attempt) : attempt_(attempt), command_(attempt.command) {}
  void HideSource(StringRef text, PrefixOptions& options);
  void HideFiles();
  StatusOr<std::string> Family() const;

  const Attempt& attempt_;
  Command command_;
  PrefixText text_;
  std::map<std::string, std::string> real_names_;  // By placeholder.
};

}  // namespace gpucc::warm
