#include "lib/backends/nvcc/verified_versions.h"

#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

using VerifiedVersions = InTempDir;

TEST_F(VerifiedVersions, AreKnownForTheToolkit) {
  EXPECT_EQ(UnverifiedToolkit("13.0"), "");
  EXPECT_EQ(UnverifiedToolkit("12.0"),
            "pruning is not verified with CUDA 12.0, only with 12.9, 13.0");
  EXPECT_THAT(UnverifiedToolkit(""), HasSubstr("CUDA of an unknown version"));
}

TEST_F(VerifiedVersions, AreReadFromEachLibrarysHeader) {
  const struct {
    const char* header;
    const char* verified;
    const char* unverified;
    const char* named;
  } cases[] = {
      {"cuda_runtime_api.h", "#define CUDART_VERSION  12090", "#define CUDART_VERSION  12080",
       "CUDA 12.8,"},
      {"a/cuda/std/__cccl/version.h", "// CCCL_VERSION 1\n#define CCCL_VERSION 3000003",
       "#define CCCL_VERSION 3001000", "CCCL 3.1,"},
      {"a/thrust/version.h", "#define THRUST_VERSION 200802", "#define THRUST_VERSION 101702",
       "Thrust 1.17,"},
      {"a/bits/c++config.h", "#define _GLIBCXX_RELEASE 13", "#define _GLIBCXX_RELEASE 9",
       "libstdc++ 9,"},
      {"a/usr/include/features.h", "#define\t__GLIBC__\t2\n#define\t__GLIBC_MINOR__\t36",
       "#define _DEFAULT_SOURCE 1", "glibc of an unknown version"},
  };
  for (const auto& [header, verified, unverified, named] : cases) {
    Put(header, verified);
    EXPECT_EQ(UnverifiedLibrary({"a.h", header}), "");
    Put(header, unverified);
    EXPECT_THAT(UnverifiedLibrary({"a.h", header}), HasSubstr(named));
  }
  EXPECT_EQ(UnverifiedLibrary({"mythrust/version.h", "src/features.h"}), "");
}

}  // namespace
}  // namespace gpucc
