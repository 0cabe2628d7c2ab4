// A compile command in the form that clangd and other tools made from clang can read.
#pragma once

#include <string>

#include "lib/options/settings.h"

namespace gpucc {

// Whether the command runs gpucc, nvcc or nvcc_wrapper, perhaps behind a launcher.
bool NeedsEditorCommand(ArrayRef<std::string> command);

// A clang command that parses `file` as `command` would. It keeps only what bears on parsing.
StatusOr<Words> EditorCommand(ArrayRef<std::string> command, const std::string& file,
                              const std::vector<SettingValue>& setting_flags);

}  // namespace gpucc
