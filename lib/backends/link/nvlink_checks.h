// Checks what the tools of a device link wrote. nvlink and fatbinary exit 0 when the disk is full,
// and what they leave can become a program that links and has no kernels.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

// Checks the files that a command of nvlink or fatbinary names as its outputs. Other commands pass.
Status CheckToolOutputs(const Words& argv);

// Checks the device link's result, which is a host object, a fat binary, a cubin or PTX. An object
// must register each of `module_ids`.
Status CheckDeviceLinkResult(const std::string& path, const Words& module_ids);

}  // namespace gpucc
