// Built-in tools: the work that gpucc does itself.
//
// An action names one as it names a program, by the first word of its command: "gpucc:prune". Like
// a program, the tool gets only words and files. That is what keeps actions plain data.
#pragma once

#include <string>
#include <vector>

#include "lib/action/step.h"

namespace gpucc {

// One run of a built-in tool, either as a step's command or as one of its filters.
struct BuiltinCall {
  const Step& step;
  const Words& inputs;
  const Words& outputs;
  ArrayRef<std::string> arguments;  // Those after the tool's name.
  ProcessResult& result;            // For a filter: how the command ended, and what it printed.

  std::vector<Step> expansion;  // The steps to take this one's place, if any.
  std::string remark;           // Shown under --gpucc-explain=1.
  bool may_be_stored = true;

  // The values of the arguments that are written NAME=VALUE.
  Words Values(StringRef name) const;
  // For a NAME that is given at most once. Empty if it is not given.
  std::string Value(StringRef name) const { return llvm::join(Values(name), ""); }
};

// Writes each of `values` as NAME=VALUE.
Words Named(StringRef name, ArrayRef<std::string> values);

// Define each tool as a constant at namespace scope: its constructor registers it by name.
class Builtin {
 public:
  enum Kind {
    kWritesFiles,  // As a filter, it runs only if the command succeeded.
    kReadsResult,  // A filter that also runs after a failure, and may explain it.
  };
  Builtin(const char* name, Status (*run)(BuiltinCall&), Kind kind = kWritesFiles) noexcept;
  Builtin(const Builtin&) = delete;

  // Null if the command starts a program.
  static const Builtin* For(ArrayRef<std::string> command);

  // The command that calls this tool.
  Words With(ArrayRef<std::string> arguments = {}) const;
  // A step whose command calls this tool, and whose name is the tool's.
  Step MakeStep(Words inputs, Words outputs, ArrayRef<std::string> arguments = {}) const;

  const char* const name;
  Status (*const run)(BuiltinCall&);
  const Kind kind;

 private:
  const Builtin* const next_;
};

inline bool IsBuiltin(const Step& step) {
  return Builtin::For(step.action.command.argv) != nullptr;
}

}  // namespace gpucc
