// Runs a step on this machine: its program or built-in tool, and then its filters.
#pragma once

#include "lib/run/runner.h"

namespace gpucc {

class LocalRunner : public Runner {
 public:
  explicit LocalRunner(Capture capture = Capture::kText, bool print_commands = false)
      : capture_(capture), print_commands_(print_commands) {}

  StepOutcome Run(const Plan& plan, const Step& step, const std::atomic<bool>& cancel) override;

 protected:
  // Runs `command`, which is the step's own with its hints applied.
  virtual StatusOr<ProcessResult> RunProgram(const Plan& plan, const Step& step,
                                             const Command& command,
                                             const std::atomic<bool>& cancel, StepOutcome& outcome);
  Capture capture() const { return capture_; }

 private:
  Status RunAction(const Plan& plan, const Step& step, const std::atomic<bool>& cancel,
                   StepOutcome& outcome);

  Capture capture_;
  bool print_commands_;
};

// Writes the command to stderr, as -v does.
void PrintCommand(const Command& command);

// Compilers fill hundreds of megabytes a page at a time. This has malloc ask for huge pages, on the
// systems that give them only on request.
Command WithHugePages(Command command);

}  // namespace gpucc
