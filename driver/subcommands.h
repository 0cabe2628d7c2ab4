// What gpucc does, besides compiling, when its first word asks for it.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

struct Subcommand {
  const char* name;
  const char* usage;  // What may follow the name.
  const char* help;
  Status (*run)(ArrayRef<std::string> words);
};
ArrayRef<Subcommand> Subcommands();

}  // namespace gpucc
