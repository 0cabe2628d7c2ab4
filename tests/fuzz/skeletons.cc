// The cutting of cudafe++'s output.

#include "lib/backends/nvcc/skeleton.h"
#include "tests/fuzz/target.h"

namespace gpucc::fuzz {
namespace {

void Check(StringRef input) {
  const Skeleton skeleton = MakeSkeleton(input);
  if (skeleton.cuts.empty()) Require(skeleton.text == input, "without cuts, the text is whole");
  for (const StringRef cut : skeleton.cuts) {
    Require(cut.starts_with("# ") && cut.ends_with("\n"), "a cut is whole lines after a marker");
    Require(!ContainsAny(cut, {"\n#define", "\n#if", "\n#include"}), "no directive is cut");
  }
  const std::optional<std::string> filled = FillSkeleton(skeleton.text, skeleton.cuts);
  Require(filled || input.contains("__gpucc_cut_text__"), "each cut has its place");
}

}  // namespace

Target Skeletons() {
  return {
      "skeletons",
      Check,
      {"# 1 \"a.cu\"\n#define M(x) x\n# 1 \"b.h\" 3\nint f(char c = '\"');\n#if 0\n# 3\n{ g(); }\n"
       "#endif\n#pragma pack()\n# 7 \"a.cu\"\nM(\n# 8 \"a.cu\"\n1);\n# 9 \"a.cu\"\nint x;\n"
       "# 1 \"stub\"\n#include \"stub.c\"\n"}};
}

}  // namespace gpucc::fuzz
