#include "lib/options/header_only_sycl.h"

namespace gpucc {

void UseHeaderOnlySycl(Invocation& invocation, const std::string& folder) {
  for (Argument& argument : invocation.arguments) {
    if (argument.kind == Argument::kGpuSource && argument.gpu_language == GpuLanguage::kSycl) {
      argument.kind = Argument::kHostSource;
    }
  }
  // triSYCL needs C++23 and threads. They come first, so that the user's own -std wins.
  invocation.arguments.insert(invocation.arguments.begin(), {{Argument::kGeneral, {"-std=c++2b"}},
                                                             {Argument::kGeneral, {"-pthread"}}});
  invocation.arguments.push_back({Argument::kIncludePath, {"-isystem", folder}});
}

}  // namespace gpucc
