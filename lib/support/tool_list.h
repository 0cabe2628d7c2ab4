// A file that names programs which are known only once a step has run, such as a compiler's
// assembler. As a step's input it puts those programs into the cache key, and not its own bytes.
#pragma once

#include <optional>
#include <string>

#include "lib/support/status.h"

namespace gpucc {

Status WriteToolList(const std::string& path, ArrayRef<std::string> programs);
// Gives nothing for any other kind of file.
std::optional<Words> ParseToolList(StringRef bytes);

}  // namespace gpucc
