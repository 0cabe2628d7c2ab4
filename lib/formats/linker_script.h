// The commands of a linker script that bring files into a link.
#pragma once

#include <string>
#include <vector>

#include "lib/support/text.h"

namespace gpucc {

struct ScriptCommand {
  enum Kind {
    kFile,          // In INPUT, GROUP, AS_NEEDED or STARTUP.
    kLibrary,       // Likewise, after -l.
    kSearchFolder,  // SEARCH_DIR
    kInclude,
  };
  Kind kind;
  std::string name;

  bool operator==(const ScriptCommand&) const = default;
};

struct LinkerScript {
  std::vector<ScriptCommand> commands;
  bool has_sections = false;
  bool has_insert = false;  // Its SECTIONS add to the linker's own layout.
};

// Passes over what it does not understand: the linker will say what is wrong.
LinkerScript ParseLinkerScript(StringRef text);

}  // namespace gpucc
