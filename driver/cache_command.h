// gpucc cache stats|clear|trim
#pragma once

#include "lib/options/settings.h"

namespace gpucc {

// Empty if there is neither a setting nor a home folder.
std::string CacheFolder(const Settings& settings);

Status RunCacheCommand(ArrayRef<std::string> words);

}  // namespace gpucc
