#include "lib/formats/braces.h"
#include "lib/formats/generated_c.h"
#include "lib/formats/module_id_text.h"
#include "lib/formats/source_positions.h"
#include "lib/support/hash.h"
#include "lib/warm/diagnostic_pragmas.h"
#include "lib/warm/header_cuts.h"
#include "lib/warm/header_store.h"
#include "lib/warm/history.h"
#include "lib/warm/lambda_wrappers.h"
#include "tests/unit/test_util.h"

namespace gpucc::warm {
namespace {

using testing::Not;

PrefixText Neutral(StringRef text, const PrefixOptions& options = {.main_file = "main"}) {
  return MakePrefixText(text, options).value_or(PrefixText{});
}

TEST(PrefixText, IsTheSameUpToWhereTheCodeDiffers) {
  const PrefixText a =
      Neutral("# 0 \"a.cu\"\n# 1 \"h.h\" 1 3\nint h;\n\nint i;\n# 2 \"a.cu\" 2\nint a;\n");
  const PrefixText b = Neutral(
      "# 0 \"b.cu\"\n\n\n# 1 \"b.h\" 1\n# 1 \"h.h\" 1 3\nint h;\n\nint i;\n# 9 \"b.cu\" 2\nint "
      "b;\n");
  EXPECT_EQ(a.text, "# 1 \"main\"\n# 1 \"h.h\" 3\nint h;\n\nint i;\n# 2 \"main\"\nint a;\n");
  ASSERT_EQ(a.boundaries.size(), 2);
  ASSERT_EQ(b.boundaries.size(), 2);
  EXPECT_TRUE(a.boundaries[1].enters_main_file);
  EXPECT_EQ(a.boundaries[1].offset, a.text.find("# 2 "));
  EXPECT_EQ(a.boundaries[1].digest, b.boundaries[1].digest);
}

TEST(PrefixText, LeavesAMarkerInARawStringAlone) {
  EXPECT_THAT(Neutral("# 1 \"a.cu\"\nauto s = R\"x(\n# 7 \"a.cu\" 1\n\n)x\";\n").text,
              HasSubstr("(\n# 7 \"a.cu\" 1\n\n)"));
}

TEST(PrefixText, CanKeepEveryByte) {
  const std::string text = "# 0 \"a.cu\"\n# 1 \"h.h\" 1\nint h;\n  \n# 2 \"a.cu\" 2\nint a;\n\n";
  EXPECT_EQ(Neutral(text, {.keeps_markers = true}).text, text);
}

TEST(PrefixText, RefusesCommentsAndTextWithoutMarkers) {
  EXPECT_FALSE(MakePrefixText("int a;\n", {}));
  EXPECT_FALSE(MakePrefixText("# 1 \"a.cu\"\n/*\n# 3 \"b\"\n*/\n", {}));
}

// Whether a precompiled header may end after `code`.
bool MayCutAfter(StringRef code) {
  const std::string text = Concat("# 1 \"a.cu\"\nint first;\n", code, "\n");
  const std::optional<HeaderCuts> cuts = HeaderCuts::Find(text);
  return cuts && cuts->IsAllowed(text.data() + text.size());
}

TEST(HeaderCuts, AvoidTheStateOfPragmas) {
  EXPECT_TRUE(MayCutAfter("namespace n { void f() { } }"));
  EXPECT_TRUE(MayCutAfter("#pragma GCC diagnostic ignored \"-Wall\""));
  EXPECT_TRUE(MayCutAfter("#pragma GCC visibility push(hidden)\n#pragma GCC visibility pop"));
  EXPECT_TRUE(MayCutAfter("#pragma pack(push, 1)\n#pragma pack(pop)"));
  for (const StringRef code :
       {"template <class T>", "#pragma GCC visibility push(hidden)", "#pragma pack(1)",
        "#pragma pack(push, 1)", "#pragma GCC optimize(\"O3\")", "#pragma weak f",
        "#pragma GCC diagnostic error \"-Wshadow\"", "#pragma omp declare target", "#ident \"x\""})
    EXPECT_FALSE(MayCutAfter(code)) << code.str();
}

TEST(DiagnosticPragmas, ExcuseOnlyTheirOwnWarningsAndLines) {
  const StringRef text =
      "# 1 \"h.h\"\n#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wshadow\"\n"
      "int in;\n#pragma GCC diagnostic pop\nint out;\n";
  const std::string excused =
      "h.h: In instantiation of 'f':\na.cu:9:1:   required from here\n"
      "h.h:3:5: warning: x [-Wshadow]\n    3 | int in;\n";
  EXPECT_TRUE(AreAllIgnored(excused, text));
  for (const StringRef more :
       {"h.h:5:5: warning: x [-Wshadow]", "h.h:3:5: warning: x [-Wextra]", "h.h:3:5: note: x",
        "i.h:3:5: warning: x [-Wshadow]", "{standard input}:7: Warning: x"})
    EXPECT_FALSE(AreAllIgnored(Concat(excused, more, "\n"), text)) << more.str();
}

bool IsPlain(StringRef function) {
  const std::optional<Braces> braces = MatchBraces(function);
  return braces && llvm::any_of(braces->bodies, std::mem_fn(&FunctionBody::is_plain));
}

TEST(Braces, CallABodyPlainOnlyIfNoOtherCodeDependsOnIt) {
  EXPECT_TRUE(IsPlain("namespace n { struct S { int f() const { return '}'; } }; }"));
  for (const StringRef function :
       {"constexpr int f() { return 1; }", "auto f() { return 1; }", "int a[] = { 1 };",
        "__attribute__((device)) int f() { return 1; }", "int (*p)() = []() { return 1; };",
        "void f() { auto g = [] __attribute__((device)) () {}; }",
        "void f() {\n#pragma pack(1)\n}"})
    EXPECT_FALSE(IsPlain(function)) << function.str();
}

TEST(SourcePositions, CountOnlyWhereTheCodeCanReadThem) {
  const auto digest = [](StringRef header, int line, StringRef code) {
    return DigestWithoutLineNumbers(
        Concat("# 1 \"a.cu\"\n# 1 \"h.h\"\n", header, "\n# ", line, " \"a.cu\"\n", code, "\n"));
  };
  const StringRef location = "struct L { static L current(int n = __builtin_LINE()); };\nint h;";
  EXPECT_EQ(digest("", 1, "int a;"), digest("", 5, "int a;"));
  EXPECT_NE(digest("", 1, "int a;"), digest("", 1, "int b;"));
  ASSERT_TRUE(digest(location, 1, "int a;"));
  EXPECT_EQ(digest(location, 1, "int a;"), digest(location, 5, "int a;"));
  EXPECT_NE(digest(location, 1, "void f() { L::current(); }"),
            digest(location, 5, "void f() { L::current(); }"));
  EXPECT_FALSE(digest(location, 1, "void log(L where = L::current());"));
  EXPECT_FALSE(digest("void log(int n = __builtin_LINE());", 1, "int a;"));
}

TEST(SourcePositions, OfAnAssertionAreOnlyThoseOfItsOwnFile) {
  const std::string call =
      "(x ? void (0) : __assert_fail (\n# 1 \n\"x == \\\";\\\"\"\n# 1 \n"
      " , __builtin_FILE (), __builtin_LINE (), __extension__ __PRETTY_FUNCTION__))";
  const std::string asserts = Concat("void f() { ", call, "\n# 1 \n; }");
  const auto text = [](StringRef header, int line, StringRef code) {
    return Concat("# 1 \"a.cu\"\n# 1 \"h.h\"\n", header, "\n# ", line, " \"a.cu\"\n", code, "\n");
  };
  const auto digest = [&](const auto&... parts) {
    return DigestWithoutLineNumbers(text(parts...));
  };
  EXPECT_FALSE(MayUseMainFileName(text(asserts, 1, "int a;")));
  ASSERT_TRUE(digest(asserts, 1, "int a;"));
  EXPECT_EQ(digest(asserts, 1, "int a;"), digest(asserts, 5, "int a;"));
  EXPECT_TRUE(MayUseMainFileName(text("", 1, asserts)));
  EXPECT_NE(digest("", 1, asserts), digest("", 5, asserts));

  const std::string as_default = Concat("void f(int n = (", call, ", 1));");
  EXPECT_TRUE(MayUseMainFileName(text(as_default, 1, "int a;")));
  EXPECT_FALSE(digest(as_default, 1, "int a;"));
}

TEST(GeneratedC, NumbersItsNamesInOrder) {
  EXPECT_EQ(WithoutPositions("# 3 \"a\"\n__cuda_local_var_9_5_q = __T7 + __T3 + __T7; \"__T7\"\n"),
            "__cuda_local_var_0q = __T1 + __T2 + __T1; \"__T7\"\n");
}

TEST(GeneratedC, NamesThatCountAreFoundInPtx) {
  for (const StringRef name : {"__cuda_local_var_9_5_q", "__1_35436_56___tail", "__T20"})
    EXPECT_TRUE(ShowsPositions(Concat(".global .b8 ", name, "[4];"))) << name.str();
  EXPECT_FALSE(
      ShowsPositions(".b8 _ZN4cuda3std3__45__cpo[1]; .b8 __local_depot0[8], __unnamed_1;"));
}

TEST(LambdaWrappers, MoveBehindTheHeader) {
  const auto text = [](StringRef more) {
    return Concat(
        "# 1 \"a.cu\"\n# 7 \"r.h\" 3\ntemplate <class...>\nstruct __nv_dl_wrapper_t {\n};\n", more,
        "template <bool>\nstruct __nv_hdl_create_wrapper_t {\n};\n");
  };
  const std::string wrapper =
      "template <typename F1>\nstruct __nv_dl_wrapper_t<F1> {\nF1 f{};\n};\n";
  std::string with = text(wrapper + "\n\n");
  std::string without = text("");
  EXPECT_EQ(TakeLambdaWrappers(with), "# 7 \"r.h\" 3\n" + wrapper);
  TakeLambdaWrappers(without);
  EXPECT_EQ(with, without);
  EXPECT_EQ(WithLambdaWrappers(with, wrapper), text(wrapper));
  EXPECT_EQ(WithLambdaWrappers("int rest;", wrapper), wrapper + "int rest;");
}

TEST(GeneratedC, LosesOnlyFunctionsThatTouchNoOtherCode) {
  const auto kept = [](StringRef body, StringRef kernel) {
    return WithoutIsolatedFunctions(
        Concat("int x;\n___device__(static  __no_sc__) __inline__ void _Z1fv(void){", body,
               "}\n__global__ void _Z1kv(void){", kernel, "}\n"));
  };
  EXPECT_THAT(kept("int a = 1;", ""), Not(HasSubstr("_Z1fv")));
  EXPECT_THAT(kept("int a = 1;", "_Z1fv();"), HasSubstr("a = 1"));
  EXPECT_THAT(kept("int a = 1;", "p = &_Z1fv;"), HasSubstr("a = 1"));
  for (const StringRef body :
       {"_Z1gv();", "sqrtf(1);", "_ZL1v = 1;", "p = \"s\";", "static int s;"})
    EXPECT_THAT(kept(body, ""), HasSubstr(body.str()));
}

// What lets an id be replaced in a precompiled header.
TEST(ModuleIds, HaveOneHashInGcc) {
  const auto hash = [](StringRef id) {
    uint32_t value = 0;
    for (const char c : id) value = value * 67 + c - 113;
    return value;
  };
  for (const std::string seed : {"a", "b", "c"}) {
    EXPECT_NE(MakeModuleId({seed}), PlaceholderModuleId());
    EXPECT_EQ(hash(MakeModuleId({seed})), hash(PlaceholderModuleId()));
  }
}

using WarmFiles = InTempDir;

TEST_F(WarmFiles, HistoryTellsWhereRunsPartAndWhomToWaitFor) {
  const auto join = [](const Words& parts) {
    std::vector<Boundary> boundaries;
    for (const std::string& part : parts) boundaries.push_back({.digest = HashText(part)});
    return Must(History::Join(".", boundaries));
  };
  History first = join({"family", "a", "b", "c"});
  History second = join({"family", "a", "b", "d"});
  EXPECT_TRUE(second.IsBranchPoint(2));
  EXPECT_FALSE(second.IsBranchPoint(1));
  EXPECT_EQ(second.DeepestToCome(), 2);
  first.Exclusively([] {});
  EXPECT_TRUE(first.IsBranchPoint(2));
  EXPECT_EQ(first.DeepestToCome(), 0);
  first.Leave();
  EXPECT_EQ(second.DeepestToCome(), 0);
  EXPECT_EQ(join({"other family", "a"}).Sharers(1), 0);
}

TEST_F(WarmFiles, AHeaderGetsAnotherIdUnlessItsCodeHasReadTheName) {
  Store store("cache", 1 << 30);
  HeaderStore headers(store);
  const std::string path = headers.TemporaryPath();
  const std::string id = MakeModuleId({"real"});
  Put(path, "name " + PlaceholderModuleId());
  ASSERT_TRUE(headers.Add(HashText("a"), path).ok());
  ASSERT_TRUE(headers.Provide(HashText("a"), id, "copy").ok());
  EXPECT_EQ(Must(ReadFile("copy")), "name " + id);
  Put(path, "[T = _GLOBAL__N_" + PlaceholderModuleId() + "::Type]");
  EXPECT_TRUE(absl::IsFailedPrecondition(headers.Add(HashText("b"), path)));
}

}  // namespace
}  // namespace gpucc::warm
