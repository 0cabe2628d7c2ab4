#include <set>

#include "lib/prune/prune.h"
#include "tests/unit/prune_util.h"
#include "tests/unit/test_util.h"

namespace gpucc::prune {
namespace {

// The lines in which two passes differ, with '@' in `header` as `a` and as `b`.
std::string Differences(StringRef header, StringRef a = "1", StringRef b = "2") {
  const std::string text =
      Text(ReplaceAll(header, "DEVICE", "__attribute__((device))"), "S s = f();");
  const std::string first = ReplaceAll(text, "@", a);
  const std::string second = ReplaceAll(text, "@", b);
  const auto lines = Pruner({first, second}, OnlyTheHeader).Compare(0, 1);
  if (!lines) return "more than bodies";
  std::set<std::string> ranges;
  for (const Lines& range : *lines)
    ranges.insert(Concat(range.file, ":", range.first, "-", range.last));
  return llvm::join(ranges, " ");
}

TEST(DifferingFunctions, FindsPassesThatDifferOnlyInDeviceFunctions) {
  EXPECT_EQ(Differences("int x;\ninline DEVICE int\nf() {\nreturn @;\n}"), "vetted.h:2-5");
  EXPECT_EQ(Differences("struct S { struct f {\nDEVICE operator int() { return @; }\n}; };"),
            "vetted.h:2-2");
  EXPECT_EQ(Differences("int a(); int b();\ninline DEVICE int f() { return @(); }", "a", "b"),
            "vetted.h:2-2");
  EXPECT_EQ(Differences("inline DEVICE int f() { return @; }", "1", "1"), "");
}

TEST(DifferingFunctions, TellsDifferencesThatMatterWithoutACall) {
  for (const char* header : {
           "constexpr DEVICE int f() { return @; }",
           "inline DEVICE auto f() { return A<@>(); }",
           "inline int f() { return @; }",
           "inline DEVICE int f(int = @) { return 0; }",
           "inline DEVICE void f() { k<@><<<1, 1>>>(); }",
           "template <class> __attribute__((global)) void f() { @; }",
           "struct S { DEVICE S() { @; } };",
           "struct S { static const int a = @; DEVICE int f() { return @; } };",
           "# 1 \"other.h\" 1\ninline DEVICE int f() { return @; }",
       }) {
    EXPECT_EQ(Differences(header), "more than bodies") << header;
  }
}

TEST(DifferingFunctions, FindsLinesByTheirMarkers) {
  const char* text = "# 5 \"/x/a.h\"\nfive\nsix\n# 20\ntwenty\n#line 9 \"b.h\"\nnine";
  EXPECT_TRUE(HoldsAnyOf(text, {{"a.h", 6, 8}}));
  EXPECT_TRUE(HoldsAnyOf(text, {{"c.h", 1, 9}, {"a.h", 19, 20}}));
  EXPECT_TRUE(HoldsAnyOf(text, {{"b.h", 9, 9}}));
  EXPECT_FALSE(HoldsAnyOf(text, {{"a.h", 7, 19}, {"b.h", 1, 8}}));
}

}  // namespace
}  // namespace gpucc::prune
