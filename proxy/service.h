// Answers gpucc's requests, and remembers how the cluster has been doing. Since every compile of a
// build comes here, one failure spares all the others theirs, and the user gets one warning.
#pragma once

#include <memory>

#include "lib/options/executor_settings.h"
#include "proxy/caller.h"

namespace gpucc::proxy {

// Safe to use from several threads. It is never destroyed.
class Service {
 public:
  virtual ~Service() = default;
  virtual StatusOr<Words> Answer(Caller caller, Words request) = 0;
};

std::unique_ptr<Service> MakeService(const ExecutorSettings& settings);

}  // namespace gpucc::proxy
