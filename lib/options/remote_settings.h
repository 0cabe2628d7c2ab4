// Reads the values of the remote cache's settings. No error quotes a value: it may be a secret.
#pragma once

#include "lib/options/settings.h"

namespace gpucc {

Status AssignRemoteUrl(Settings& settings, StringRef value);
Status AssignRemoteToken(Settings& settings, StringRef value);
Status AssignRemoteCa(Settings& settings, StringRef value);
Status AssignRemoteTimeout(Settings& settings, StringRef value);

}  // namespace gpucc
