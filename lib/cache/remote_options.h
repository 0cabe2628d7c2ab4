#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lib/plan/plan.h"
#include "lib/support/http.h"

namespace gpucc {

struct RemoteOptions {
  std::string url;  // Empty: there is no remote cache.
  HttpOptions http;
  bool read_only = false;

  // The programs and include folders that the compilers among a compile's facts choose on this
  // machine. The same compiler may choose others elsewhere, which no file that it read would show.
  std::function<StatusOr<Origins>(const std::vector<Fact>&)> probe_compilers;
};

}  // namespace gpucc
