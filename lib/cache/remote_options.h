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

  // The programs and include folders that the compilers among a compile's properties choose on this
  // machine. The same compiler may choose others elsewhere, which no file that it read would show.
  std::function<StatusOr<ReadSet>(const std::vector<Property>&)> probe_compilers;
};

}  // namespace gpucc
