#include "lib/backends/nvcc/skeleton.h"

#include "lib/support/find_word.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

// The last section is always kept.
Skeleton SkeletonOf(StringRef middle) {
  return MakeSkeleton(Concat("# 1 \"a\"\n", middle, "# 9 \"z\"\nlast;\n"));
}

TEST(Skeleton, PlainTextIsCutAndItsNamesAreChecked) {
  const Skeleton skeleton = SkeletonOf("f(\"in /* text\", '\"');\n# 2\n#pragma omp simd\n");
  EXPECT_THAT(skeleton.cuts,
              ElementsAre("# 1 \"a\"\nf(\"in /* text\", '\"');\n# 2\n#pragma omp simd\n"));
  EXPECT_THAT(skeleton.text, HasSubstr("||defined f"));
  EXPECT_THAT(skeleton.text, HasSubstr("||defined simd"));
  EXPECT_THAT(skeleton.text, testing::Not(HasSubstr("defined text")));
  EXPECT_THAT(skeleton.text, EndsWith("# 9 \"z\"\nlast;\n"));
}

TEST(Skeleton, DeadBlocksGoAndLinesKeepTheirNumbers) {
  EXPECT_THAT(SkeletonOf("#if 0\n#if 0\nx\n#endif\n#endif\n# 5\ny;\n#if 0\nx\n#endif\nz;\n").cuts,
              ElementsAre("# 1 \"a\"\n# 5\ny;\n\n\n\nz;\n"));
}

TEST(Skeleton, AMacroOfTheSourceStaysWithAllItsArguments) {
  const Skeleton skeleton = SkeletonOf(
      "#define M(x) x\n# 1 \"b\"\nb;\n# 1 \"c\"\nM\n# 1 \"d\"\n(\n# 1 \"e\"\ne);\n# 1 \"f\"\nf;\n");
  EXPECT_THAT(skeleton.cuts, ElementsAre("# 1 \"b\"\nb;\n", "# 1 \"f\"\nf;\n"));
  EXPECT_THAT(skeleton.text, HasSubstr("M\n# 1 \"d\"\n(\n# 1 \"e\"\ne);\n"));
}

TEST(Skeleton, NothingIsCutAfterWhatTakesAFullLexer) {
  for (const char* odd : {"/* x", "// x", "R\"(x", "x \\", "\"x", "1'0'0", "0x1.f'fp0, 0x1.f'fp0",
                          "\"?\?/\"", " #define x", "%:if 0", "\xC3\xA9", "#line 3", "#ifdef x",
                          "#if 0\n#else", "#pragma push_macro(\"x\")", "# 1 \"h\" 1"}) {
    const std::string middle = Concat(odd, "\n# 1 \"b\"\nb;\n");
    const Skeleton skeleton = SkeletonOf(middle);
    EXPECT_THAT(skeleton.cuts, IsEmpty()) << odd;
    EXPECT_THAT(skeleton.text, HasSubstr(middle));
  }
}

TEST(Skeleton, EachCutNeedsItsPlace) {
  EXPECT_EQ(FillSkeleton("a\n__gpucc_cut_text__\nc\n", {"b\n"}), "a\nb\nc\n");
  EXPECT_EQ(FillSkeleton("a\nc\n", {"b\n"}), std::nullopt);
  EXPECT_EQ(FillSkeleton("a(__gpucc_cut_text__)\n", {"b\n"}), std::nullopt);
  EXPECT_EQ(FillSkeleton("\n__gpucc_cut_text__\n\n__gpucc_cut_text__\n", {"b\n"}), std::nullopt);
}

TEST(FindWord, AgreesWithFindAtEveryPlace) {
  for (const StringRef word : {"_", "%:", "__TIME__", "a word that is longer than a block"}) {
    for (size_t before = 0; before < 50; ++before) {
      for (size_t after = 0; after < 20; ++after) {
        const std::string text =
            Concat("__DIME__", std::string(before, '_'), word, std::string(after, '%'));
        for (const size_t from : {size_t{0}, size_t{9}, text.size(), text.size() + 1}) {
          ASSERT_EQ(FindWord(text, word, from), StringRef(text).find(word, from));
        }
      }
    }
  }
}

}  // namespace
}  // namespace gpucc
