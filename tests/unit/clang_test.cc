#include <gmock/gmock.h>

#include "lib/backends/clang/listing.h"
#include "lib/support/files.h"
#include "lib/support/temp_dir.h"
#include "lib/toolkit/clang_compiler.h"
#include "lib/toolkit/rocm_toolkit.h"

namespace gpucc {
namespace {

using testing::ElementsAre;

TEST(ClangVersion, IsTheOneInItsNameOrElseTheHighest) {
  const StatusOr<TempDir> prefix = TempDir::Create();
  for (const char* version : {"17", "18.1.0", "9"})
    ASSERT_TRUE(CreateDirectories(Concat(prefix->path(), "/lib/clang/", version)).ok());
  EXPECT_EQ(ClangMajorVersion(prefix->path() + "/bin/clang++"), 18);
  EXPECT_EQ(ClangMajorVersion(prefix->path() + "/bin/clang++-17"), 17);
}

TEST(ClangListing, ConnectsCommandsAndGivesFilesLastingNames) {
  const ClangListing listing = ParseClangListing(R"(clang version 22
clang: warning: odd [-Wodd]
 "clang" "-cc1" "-triple" "nvptx64" "-target-cpu" "sm_80" "-DA=\"x
y\$\"" "-o" "/t/a,b-1f.s" "-x" "cuda" "a,b.cu"
 "ptxas" "--gpu-name" "sm_80" "--output-file" "/t/a,b-2e.o" "/t/a,b-1f.s"
 "fatbinary" "--create" "/t/a,b-3d.fatbin" "--image3=kind=elf,sm=80,file=/t/a,b-2e.o"
)",
                                                 "/t", "/s");
  ASSERT_EQ(listing.commands.size(), 3U);
  EXPECT_EQ(listing.messages, "clang: warning: odd [-Wodd]\n");
  EXPECT_EQ(listing.commands[0].argv[6], "-DA=\"x\ny$\"");
  EXPECT_TRUE(listing.commands[0].IsFrontEnd());
  EXPECT_THAT(listing.commands[1].argv, ElementsAre("ptxas", "--gpu-name", "sm_80", "--output-file",
                                                    "/s/sm_80.cubin", "/s/sm_80.ptx"));
  EXPECT_THAT(listing.commands[2].inputs, ElementsAre("/s/sm_80.cubin"));
  EXPECT_THAT(listing.commands[2].outputs, ElementsAre("/s/fatbin"));
  EXPECT_FALSE(listing.has_hidden_edges);
}

TEST(ClangListing, NoticesATemporaryThatNoKnownOptionWrites) {
  EXPECT_TRUE(ParseClangListing(" \"tool\" \"--into=/t/a\"\n \"other\" \"/t/a\"\n", "/t", "/s")
                  .has_hidden_edges);
}

TEST(NativeAmdTargets, AreReadFromTheKernelsTopology) {
  const StatusOr<TempDir> root = TempDir::Create();
  ASSERT_TRUE(root.ok());
  int node = 0;
  for (const char* version : {"0", "90010", "100300", "90010"}) {
    const std::string folder = Concat(root->path(), "/sys/class/kfd/kfd/topology/nodes/", node++);
    ASSERT_TRUE(CreateDirectories(folder).ok());
    ASSERT_TRUE(WriteFile(folder + "/properties",
                          Concat("simd_count 4\ngfx_target_version ", version, "\n"))
                    .ok());
  }
  EXPECT_THAT(NativeAmdTargets(root->path()), ElementsAre("gfx90a", "gfx1030"));
}

}  // namespace
}  // namespace gpucc
