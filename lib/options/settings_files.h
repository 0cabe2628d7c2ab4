// Finding and parsing settings files.
#pragma once

#include <string>
#include <vector>

#include "lib/options/settings.h"

namespace gpucc {

// `name = value` lines, with blank lines and # comments. `path` is for messages and relative paths.
StatusOr<std::vector<SettingValue>> ParseSettingsText(StringRef text, const std::string& path);

// GPUCC_CONFIG alone if it is set; else the installation's file, the user's, and the nearest
// .gpucc.conf. Weakest first.
StatusOr<std::vector<SettingValue>> ReadSettingsFiles();

}  // namespace gpucc
