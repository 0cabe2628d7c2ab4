// What the searches for toolkits share.
#pragma once

#include <string>

#include "lib/options/settings.h"

namespace gpucc {

// Matches, with the highest version first.
Words Glob(const std::string& pattern);

// "NAME comes from ...", for an error's note; empty if the setting has its default.
std::string SettingOrigin(const Settings& settings, const char* name);

// The first of `paths` that passes `test`, or empty.
std::string FirstThat(bool (*test)(const std::string&), const Words& paths);

}  // namespace gpucc
