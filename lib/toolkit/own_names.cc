#include "lib/toolkit/own_names.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {

bool IsOwnProgram(const std::string& path) {
  const std::string own = OwnExecutable();
  return IsSameFile(path, own) || IsSameFile(path, JoinPath(ParentPath(own), "gpu++")) ||
         IsSameFile(path, JoinPath(ParentPath(own), "gpucc-nvcc"));
}

}  // namespace gpucc
