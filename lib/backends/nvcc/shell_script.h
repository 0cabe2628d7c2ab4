// The lines that `nvcc --dryrun` prints, as variables and commands.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lib/support/process.h"

namespace gpucc {

// What the names of nvcc's temporary files start with.
inline constexpr StringRef kNvccTemporary = "tmpxft_";

struct ShellScript {
  std::map<std::string, std::string> variables;
  std::vector<Words> commands;  // Without those that only remove a temporary.
  std::string warnings;
  std::string not_understood;  // The first line that is none of the above.

  // `argv` as nvcc would run it: found on the script's PATH, and with its variables.
  StatusOr<Command> CommandFor(Words argv, const std::string& scratch) const;
};

ShellScript ReadShellScript(StringRef text);

}  // namespace gpucc
