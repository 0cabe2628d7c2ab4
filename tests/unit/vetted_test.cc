#include "lib/prune/vetted.h"

#include "tests/unit/test_util.h"

namespace gpucc::prune {
namespace {

TEST(Vetted, TakesOnlyTheToolkitAndTheStandardLibraries) {
  const VettedHeaders vetted("# 0 \"a.cu\"\n# 1 \"/usr/include/cuda_runtime.h\" 1 3\n");
  for (const char* file :
       {"/usr/include/cuda_fp16.h", "/usr/include/thrust/sort.h", "/usr/include/c++/12/vector",
        "/usr/include/stdio.h", "/sysroot/usr/include/x86_64-linux-gnu/bits/types.h"}) {
    EXPECT_TRUE(vetted(file, true)) << file;
  }
  for (const char* file : {"/usr/include/boost/any.hpp", "/usr/include/zlib.h", "/src/cuda_util.h",
                           "/src/include/c++/util.h", "/src/thrust/sort.h", "/src/stdio.h"}) {
    EXPECT_FALSE(vetted(file, true)) << file;
  }
  EXPECT_FALSE(vetted("/src/include/c++/12/vector", false));
}

TEST(Vetted, TakesOnlyCutlassItself) {
  const VettedHeaders vetted(
      "# 0 \"lib/cutlass/mine.h\"\n# 1 \"src/cutlass/cutlass.h\" 1\n"
      "# 1 \"lib/cutlass/detail/helper_macros.hpp\" 1\n");
  for (const char* file : {"lib/cutlass/gemm/../gemm.h", "lib/cute/layout.hpp"}) {
    EXPECT_TRUE(vetted(file, false)) << file;
  }
  for (const char* file : {"lib/cutlass_extensions/gemm.h", "src/cutlass/cutlass.h",
                           "lib/cutlass/mine.h", "lib/cutlass/a.cu", "lib/cutlass/../own.h"}) {
    EXPECT_FALSE(vetted(file, false)) << file;
  }
}

}  // namespace
}  // namespace gpucc::prune
