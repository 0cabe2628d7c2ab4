// Compiles the sources of a line that has GPU sources among them.
#pragma once

#include <string>

#include "driver/step_log.h"
#include "lib/job/host.h"

namespace gpucc {

// The objects of the GPU sources on a line that also links, in order.
struct TemporaryObjects {
  Words paths;

  TemporaryObjects() = default;
  TemporaryObjects(const TemporaryObjects&) = delete;
  ~TemporaryObjects();
};

// On a line that links, host sources are left to the link command, which compiles them as gcc
// would.
Status CompileSources(const Invocation& invocation, const Settings& settings,
                      const Toolchain& toolchain, const std::string& scratch, StepLog& step_log,
                      TemporaryObjects& objects);

}  // namespace gpucc
