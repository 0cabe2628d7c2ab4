// Takes a host compile of preprocessed text apart, so that the compiler proper can go to a worker.
//
// A compiler's driver reads spec files, searches folders and asks the processor what it can do. So
// it stays here, and only says which commands it would run.
#pragma once

#include <optional>

#include "lib/action/action.h"

namespace gpucc::cluster {

struct HostCompilerParts {
  Action compiler;  // cc1plus, or clang -cc1.
  // gcc's. It is quick, and may read further files, so it runs here.
  std::optional<Command> assembler;
};

// `command` compiles the first input of `action` to its output. Fails with the reason why it cannot
// be taken apart.
StatusOr<HostCompilerParts> TakeApart(const Action& action, const Command& command);

}  // namespace gpucc::cluster
