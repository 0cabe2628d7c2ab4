#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lib/action/action.h"
#include "lib/action/read_set.h"
#include "lib/support/http.h"

namespace gpucc {

struct RemoteOptions {
  std::string url;  // Empty: there is no remote cache.
  HttpOptions http;
  bool read_only = false;

  // Asks the compilers that a compile's properties name which programs and include folders they use
  // on this machine. The remote key needs those: the same compiler may use others on another
  // machine, and the files that it read would not show that.
  std::function<StatusOr<ReadSet>(const std::vector<Property>&)> probe_compilers;
};

}  // namespace gpucc
