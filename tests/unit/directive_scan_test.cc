#include "lib/formats/directive_scan.h"

#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

using namespace std::string_literals;

Directives Scan(StringRef text) {
  MacroNames macros;
  return ScanDirectives(text, macros);
}

Words Names(StringRef text) {
  Words names;
  for (const HeaderName& header : Scan(text).headers) {
    names.push_back(Concat(header.only_asked ? "?" : "", header.quoted ? "\"" : "<", header.name));
  }
  return names;
}

// Whether the headers that these files ask for can be told from their text.
bool ArePredictable(const Words& files) {
  MacroNames macros;
  for (const std::string& text : files) {
    if (!ScanDirectives(text, macros).unpredictable.empty()) return false;
  }
  return macros.Unpredictable().empty();
}

std::string Repeated(StringRef text) { return llvm::join(Words(20'000, text.str()), ""); }

constexpr const char* kWrapper = "#define MY_HAS_INCLUDE(x) __has_include(x)";

TEST(Directives, AreFoundInEveryForm) {
  EXPECT_THAT(
      Names(
          "\xEF\xBB\xBF#include<a>\r\n  # /* */ include_next \"b\"\n/**/ #inc\\\nlude <c>\n"
          "x = y; // #include <no>\n#if 1 && \\\n __has_include ( <d> ) || MY_HAS_INCLUDE(\"e\")\n"
          "%:include <f>"),
      ElementsAre("<a", "\"b", "<c", "?<d", "?\"e", "<f"));
  EXPECT_TRUE(Scan("#include NAME\n").has_computed_include);
  for (const std::string& text :
       {"x\r#inc\\\rlude <a>\r"s, "#inc\\ \r\nlude <a>"s, "%\\\n:include <a>"s,
        "/* *\\\n/ #include <a>"s, "\0#\0include\v<a>"s, "?\?=include <a>"s,
        "#inc?\?/\nlude <a>"s}) {
    EXPECT_THAT(Names(text), ElementsAre("<a")) << text;
  }
}

TEST(Directives, AreNotHiddenByWhatLooksLikeAComment) {
  EXPECT_THAT(Names("#if 1 /* a\n b */ && __has_include(<a>)\n#define S \"/*\"\n#include <b>\n"),
              ElementsAre("?<a", "<b"));
  EXPECT_THAT(Names("#if __has_include(<a/*b>) || __has_include(\"c//\\\") || __has_include(<d>)"),
              ElementsAre("?<a/*b", "?\"c//\\", "?<d"));
  for (const char* before : {"1'0 /*\n*/", "'\"' /*\n*/", "F(R\"(\"/*)\")", "F(\"\\\"//\")"}) {
    EXPECT_THAT(Names(Concat("#if ", before, " || __has_include(<a>)")), ElementsAre("?<a"));
  }
}

TEST(Directives, AreReadWithAndWithoutTrigraphs) {
  EXPECT_THAT(Names("#if 1 ?\?' 1 || __has_include(<a>)"), ElementsAre("?<a"));
  EXPECT_THAT(Names("// ?\?\?/\n#include <a>"), ElementsAre("<a"));
  EXPECT_THAT(Names("#include <a?\?-> ?\?"), ElementsAre("<a?\?-", "<a~"));
}

TEST(Directives, ClockMacrosCountOutsideLineComments) {
  for (const char* text : {"f(__DATE__)", "__DA\\\nTE__", "// a\r__DATE__", "// __DATE__\n__DATE__",
                           "/*\n// __DATE__ */ __DATE__", "R\"(\n// )\" __DATE__"}) {
    EXPECT_THAT(Scan(text).clock_macros, ElementsAre("__DATE__")) << text;
  }
  EXPECT_THAT(Scan("  // __DATE__ __DATE__\n").clock_macros, IsEmpty());
}

TEST(Directives, WhatFilesCannotTellIsUnpredictable) {
  for (const char* text : {"#embed \"x\"",
                           "#if __has_embed(<x>)",
                           "#pragma GCC dependency \"x\"",
                           "#if __has_include(NAME)",
                           "#define HAS __has_include",
                           "#define HAS_INCLUDE_X __has_include(X)",
                           "#define HAS(x) __has_include(x)",
                           "#define HAS(n) __has_include(<n.h>)",
                           "#define HAS_INCLUDE(n) __has_include(<a/n>)",
                           "#define HAS(...) __has_include(<__VA_ARGS__>)",
                           "#define HAS __has_include(<a##b>)",
                           "#define HAS_INCLUDE(a, b) __has_include(b)",
                           "#define HAS __has_include(\"beside.h\")",
                           "#if MY_HAS_INCLUDE(<linux/a.h>)",
                           "#if ID(__has_include(<__CUDA_ARCH__.h>))",
                           "#if MY_HAS_INCLUDE(<F(a)>)",
                           "#if HAS(include)(<a.h>)",
                           "#if HAS(include)(\"a.h\")",
                           "#if CAT(__has_, include)(NAME)",
                           "#define HAS CAT(__, has_include_next)",
                           "#define HAS __has_##include"}) {
    EXPECT_FALSE(ArePredictable({text})) << text;
  }
  for (const char* text :
       {"#if defined(__has_include) && (__has_include(<linux/a.h>))", kWrapper,
        "#define HAS_INCLUDE __has_include", "#define HAS_TBB __has_include(<tbb/tbb.h>)",
        "// __has_include(x)", "#if A // __has_include(x)", "#if defined(__has_embed)",
        "#define NAME <include/a.h>", "#define TRAIT(name) __has_##name",
        "#if VERSION(<, 12) || __has_warning(\"-Wall\")",
        "#define HAS_INCLUDE_A 1\n#define B HAS_INCLUDE_A\n#if HAS_INCLUDE_A"}) {
    EXPECT_TRUE(ArePredictable({text})) << text;
  }
}

TEST(Directives, AMacroFromAnyFileOrOptionMayChangeAHeadersName) {
  for (const std::string& macro : {"#define opt other"s, DefinitionsOf("-Dopt"),
                                   DefinitionsOf("opt=1"), DefinitionsOf("-Wp,-Da=\\,-Dopt=1")}) {
    EXPECT_FALSE(ArePredictable({"#if MY_HAS_INCLUDE(<a/opt.h>)", macro})) << macro;
    EXPECT_FALSE(ArePredictable({macro, "#define HAS __has_include(<opt.h>)"})) << macro;
    EXPECT_TRUE(ArePredictable({macro, "#if __has_include(<opt.h>)"})) << macro;
  }
  EXPECT_TRUE(ArePredictable(
      {"#define opt(x) x", DefinitionsOf("-DNAME=opt.h"), "#if MY_HAS_INCLUDE(<opt.h>)"}));
  EXPECT_FALSE(ArePredictable({DefinitionsOf("-DHAS(n)=__has_include(<n.h>)")}));
  EXPECT_FALSE(ArePredictable({"#if CALL(MY_HAS_INCLUDE, <a.h>)", kWrapper}));
}

// The scan counts what it reads, and would give up if each directive ran on to the end of the file.
TEST(Directives, EndWithTheirLines) {
  for (const char* line : {"#define A 1\r", "#define A \"/*\"\n", "#include <a/*b>\n",
                           "#include <a\n", "#if A // /*\n"}) {
    const Directives found = Scan(Concat(Repeated(line), "%:include <last>"));
    EXPECT_EQ(found.unpredictable, "") << line;
    EXPECT_TRUE(llvm::is_contained(found.headers, HeaderName{"last"})) << line;
  }
}

TEST(Directives, AreNotReadAgainAndAgain) {
  for (const char* text : {"/**/ #if a ", "#if /*\n", "*/ #include <a ", "#define A R\"(\n"}) {
    EXPECT_THAT(Scan(Repeated(text)).unpredictable, HasSubstr("hard to tell")) << text;
  }
}

TEST(Directives, TheAssemblersAreToldFromMembers) {
  EXPECT_TRUE(AssemblerReadsFiles(R"(asm(".incbin \"x\""))"));
  EXPECT_TRUE(AssemblerReadsFiles(R"(asm(".Include \"x\""))"));
  EXPECT_FALSE(AssemblerReadsFiles("box.include(point); options.include_path"));
}

}  // namespace
}  // namespace gpucc
