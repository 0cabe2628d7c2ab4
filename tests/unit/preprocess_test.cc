#include <fcntl.h>
#include <sys/stat.h>

#include "tests/unit/beside_gcc.h"

namespace gpucc::preprocess {
namespace {

class Preprocess : public BesideGcc {
 protected:
  // Three passes by one preprocessor, so that the later ones use what the earlier ones left.
  void ExpectPassesAsGcc(StringRef source, const Words& forced_includes = {}) {
    Put("a.cu", source);
    Preprocessor preprocessor = Must(Make());
    for (const Words& macros : {Words{"ARCH=900"}, Words{"ARCH=800"}, Words{}}) {
      const Request request{"a.cu", forced_includes, macros};
      ExpectAsGcc(request, Must(preprocessor.Run(request)));
    }
  }

  std::string WhyRefused(StringRef source) {
    Put("a.cu", source);
    StatusOr<Preprocessor> preprocessor = Make();
    if (!preprocessor.ok()) return ErrorOf(preprocessor);
    return ErrorOf(preprocessor->Run({.source = "a.cu", .macros = {"ARCH=900"}}));
  }

  // Whether the host's pass makes nothing new of the watched files, after one for a target.
  bool IsCovered(StringRef source) {
    Put("a.cu", source);
    Preprocessor preprocessor = Must(Make());
    Request request{
        "a.cu", {}, {"ARCH=900"}, [](StringRef path, bool) { return path == "vetted.h"; }};
    const Output device = Must(preprocessor.Run(request));
    request.macros.clear();
    return std::ranges::includes(device.watched, Must(preprocessor.Run(request)).watched);
  }
};

TEST_F(Preprocess, GivesTheStandardLibraryAsGccDoes) {
  for (const char* standard : {"-std=c++17", "-std=gnu++20"}) {
    options_ = {standard, "-O2"};
    ExpectPassesAsGcc(
        "#include <algorithm>\n#include <cinttypes>\n#include <cmath>\n#include <iostream>\n"
        "#ifdef ARCH\n#define NDEBUG\n#endif\n#include <cassert>\n"
        "void f() { assert(errno != EDOM); printf(\"%\" PRIu64, UINT64_MAX); }\n");
  }
}

TEST_F(Preprocess, ExpandsTextAgainWhenAMacroBehindAMacroChanges) {
  Put("user/h.h", "#define OUTER(x) INNER(x)\nint v = OUTER(1) + CAT(AR, CH);\n");
  ExpectPassesAsGcc(
      "#define CAT(a, b) a##b\n#if ARCH == 900\n#define INNER(x) x\n#elif defined ARCH\n"
      "#define INNER(x) -x\n#endif\n#include <h.h>\n");
}

TEST_F(Preprocess, FollowsArgumentsThroughConditionals) {
  ExpectPassesAsGcc("#define F(a, b) b a\nF(1,\n#if ARCH > 800\n2\n#else\n3\n#endif\n) __LINE__\n");
}

TEST_F(Preprocess, CountsAnewInEachPass) {
  ExpectPassesAsGcc("#ifdef ARCH\n__COUNTER__\n#endif\n__COUNTER__\n");
}

TEST_F(Preprocess, LeavesRecursiveMacrosAsGccDoes) {
  ExpectPassesAsGcc("#define f(a) a * g\n#define g(a) f(a)\n#define z z[0]\nf(2)(9) f(f(z))\n");
}

TEST_F(Preprocess, SearchesForHeadersAsGccDoes) {
  Put("user/h.h", "user\n#include_next <h.h>\n");
  Put("system/h.h", "system __FILE__\n#include \"sub/../beside.h\"\n");
  Put("system/beside.h", "#if __has_include_next(<beside.h>)\nno\n#endif\n");
  Put("system/sub/h.h", "");
  Put("quote/h.h", "quote\n");
  Put("a b#$/forced.h", "#define NAME <h.h>\n");
  Append(options_, {"-iquote", "quote", "-Imissing", "-Isystem", "-I./a b#$"});
  for (const bool user_headers_only : {false, true}) {
    user_headers_only_ = user_headers_only;
    ExpectPassesAsGcc("#include \"h.h\"\n#include NAME\n", {"forced.h"});
  }
}

TEST_F(Preprocess, HeedsTheEnvironment) {
  Put("module/m.h", "m\n");
  setenv("CPLUS_INCLUDE_PATH", "module", 1);
  ExpectPassesAsGcc("#include <m.h>\n");
  unsetenv("CPLUS_INCLUDE_PATH");
  setenv("DEPENDENCIES_OUTPUT", "rules", 1);
  EXPECT_EQ(WhyRefused(""), "only gcc heeds DEPENDENCIES_OUTPUT");
  unsetenv("DEPENDENCIES_OUTPUT");
  EXPECT_FALSE(Exists("rules"));
}

TEST_F(Preprocess, RefusesThePragmasThatThisGccActsOn) {
  const int version = Must(Gcc(GccCommand(), "scratch").Describe()).version;
  const std::pair<const char*, int> cases[] = {
      {"#pragma GCC diagnostic error \"-Wundef\"\n#if ARCH\n#endif\n", 13},
      {"#pragma GCC push_options\n#pragma GCC optimize(\"O2\")\n__OPTIMIZE__\n#pragma GCC "
       "pop_options\n",
       14}};
  for (const auto& [source, acts_from] : cases) {
    if (version < acts_from) {
      ExpectPassesAsGcc(source);
    } else {
      EXPECT_THAT(WhyRefused(source), HasSubstr("only gcc can carry out #pragma GCC"));
    }
  }
}

TEST_F(Preprocess, TakesACopyWithTheSameTimeForTheSameHeader) {
  for (const char* path : {"one.h", "copy.h", "later.h"}) {
    Put(path, "#pragma once\nonce\n");
    const timespec time{.tv_sec = StringRef(path) == "later.h" ? 2000 : 1000};
    ASSERT_EQ(utimensat(AT_FDCWD, path, std::array{time, time}.data(), 0), 0);
  }
  ExpectPassesAsGcc("#include \"one.h\"\n#include \"copy.h\"\n#include \"later.h\"\n");
}

TEST_F(Preprocess, MarksTheTokensOfSystemHeadersAsGccDoes) {
  Put("system/s.h",
      "#\n#ifndef S\n#define S(x) x #x\n#define L __LINE__\n__LINE__\n#pragma "
      "push_macro(\"U\")\n#pragma pop_macro(\"U\")\n#endif\n");
  ExpectPassesAsGcc(
      "#define U u\n#include <s.h>\n#include <s.h>\n__LINE__ a U b S(L) S(y)R\"()\"\n");
}

TEST_F(Preprocess, ReadsFilesAsEditorsSaveThem) {
  ExpectPassesAsGcc("\xEF\xBB\xBF#define A 1 \\ \r\n+ ARCH\r\n// caf\xC3\xA9\r\nA \"\xC3\xA9\"");
}

TEST_F(Preprocess, FindsTheDirectivesInSkippedTextAsGccDoes) {
  for (const char* skipped :
       {"\v#else\nyes", "#\velse\nyes", "don't /*\n#else\nyes", "1'000 /*\n#else\n*/",
        "R\"x(\n#else\n)\"\n)x\"", "// a \\\n#else", "#if A < 1 // a's > b\n#endif",
        "#include <a.h> /* it's\n#else\n*/", "#include \"a\\b/*.h\"\n#else\nyes /**/"}) {
    ExpectPassesAsGcc(Concat("#if 0\n", skipped, "\n#endif\n"));
  }
}

TEST_F(Preprocess, RefusesSkippedTextThatGccMayDivideInAnotherWay) {
  for (const char* skipped :
       {"#include <a/*b>\n#else\n/**/", "#import <a/*b>\n#else\n/**/",
        "#include_next <a//b> /*\n#else\n*/", "#include <a'b> /*\n#else\n*/",
        "#include \"a\\\" /*\n#else\n*/", "R\"(a)\\\n\"\n#else\n)\"", "\"a\"R\"(\n#else\n)\"",
        "1$'a /*\n#else\n*/", "\\uR\"(\n#else\n)\"", "%:else", "a\r#else"}) {
    EXPECT_EQ(WhyRefused(Concat("#if 0\n", skipped, "\n#endif\n")), "'a.cu' is unusual") << skipped;
  }
  EXPECT_EQ(WhyRefused("#if 0 && __has_include(<a/*b>)\n#else\n// */>)\n#endif\n"),
            "the name of a header is unusual");
  EXPECT_EQ(WhyRefused("#if __has_include(\"a\\\") //\")\n#endif\n"),
            "the name of a header is unusual");
}

TEST_F(Preprocess, RefusesTrigraphsWhateverTurnsThemOn) {
  for (const char* option : {"-trigraphs", "--trigraphs"}) {
    options_ = {"-std=c++17", option};
    EXPECT_EQ(WhyRefused(""), "only gcc reads trigraphs");
  }
}

TEST_F(Preprocess, AsksGccWhatOnlyItKnows) {
  Append(options_, {"-fmacro-prefix-map=a=b", "-DOPTION(x)=x + 1", "-U__linux__"});
  ExpectPassesAsGcc(
      "#if __has_builtin(__builtin_trap) && !__has_builtin(__builtin_none)\n"
      "#if __has_cpp_attribute(nodiscard) > 1\nyes\n#endif\n#endif\n__FILE__ OPTION(__linux__)\n");
}

TEST_F(Preprocess, LetsAnOptionFixTheDate) {
  Append(options_, {"-Wno-builtin-macro-redefined", "-D__DATE__=\"redacted\""});
  ExpectPassesAsGcc("__DATE__\n");
}

TEST_F(Preprocess, RefusesWhatGccWouldRejectOrRemarkOn) {
  for (const char* source :
       {"#error no", "#warning hm", "#include \"none.h\"", "#if 1", "#if 1 / 0\n#endif", "/* open",
        "#if -1 < 0u\n#endif", "#define A 1\n#define A 2", "#define F(a) a\nF(1, 2)", "'open",
        "#define F(a) a\nF(", "#define P(a) a ## +\nP(-)", "#pragma GCC poison a",
        "#pragma once"}) {
    EXPECT_NE(WhyRefused(source), "") << source;
  }
}

TEST_F(Preprocess, RefusesWhatItCannotKnow) {
  EXPECT_EQ(WhyRefused("__TIME__"), "only gcc knows __TIME__");
  EXPECT_EQ(WhyRefused("#pragma message(\"hi\")"), "only gcc can carry out #pragma message");
  EXPECT_EQ(WhyRefused("#define N$OLD 1"), "a #define is unusual");
  for (const char* name : {"N\xC3\xA9", "N\\u00e9"}) {
    EXPECT_EQ(WhyRefused(Concat("#define ", name, " 1")), "'a.cu' is unusual");
  }
  EXPECT_EQ(WhyRefused("#if 0\n#error no\n__TIME__\n#endif\n"), "");
  options_ = {"-UARCH"};
  EXPECT_EQ(WhyRefused(""), "an option sets ARCH");
  options_ = {"-DSEPARATOR=\\", "-DNEXT"};
  EXPECT_EQ(WhyRefused(""), "a macro on the command line is unusual");
  options_ = {"-Wundef"};
  EXPECT_EQ(WhyRefused(""), "only gcc can carry out -Wundef");
  options_ = {"-std=c++14"};
  EXPECT_EQ(WhyRefused(""), "the language is not C++17 or C++20");
}

TEST_F(Preprocess, RefusesWhatWouldExhaustTheStackOrMemory) {
  const auto repeated = [](StringRef text) { return llvm::join(Words(100'000, text.str()), ""); };
  EXPECT_EQ(WhyRefused("#include __FILE__"), "headers nest too deeply");
  EXPECT_EQ(WhyRefused(Concat("#if ", repeated("("), "\n#endif")), "an #if is unusual");
  EXPECT_NE(WhyRefused(Concat("#define F(a) a\n", repeated("F("), repeated(")"))), "");
  std::string doubling = "#define M0 x\n";
  for (int i = 1; i < 60; ++i) doubling += Concat("#define M", i, " M", i - 1, " M", i - 1, "\n");
  EXPECT_EQ(WhyRefused(doubling + "M59"), "a macro is too long");
  std::string pasting = "x";
  for (int i = 0; i < 40; ++i) pasting = Concat("D(", pasting, ")");
  EXPECT_EQ(WhyRefused("#define P(x) x##x\n#define D(x) P(x)\n" + pasting), "a macro is too long");
}

TEST_F(Preprocess, ShowsWhetherAPassMakesSomethingNewOfWatchedFiles) {
  Put("system/s.h", "#ifndef ARCH\nint s;\n#endif\n");
  Put("system/t.h", "int t;\n");
  Put("vetted.h",
      "#ifdef ARCH\ndevice\n#define SIDE 1\n#else\n#include <t.h>\n#define SIDE 2\n#endif\n");
  EXPECT_TRUE(IsCovered("#include \"vetted.h\"\nint a;\n"));
  EXPECT_TRUE(IsCovered("#ifdef ARCH\nint a;\n#endif\n"));
  EXPECT_FALSE(IsCovered("#ifndef ARCH\nint a;\n#endif\n"));
  EXPECT_FALSE(IsCovered("#ifndef ARCH\n#define A\n#endif\n"));
  EXPECT_FALSE(IsCovered("#ifdef ARCH\n#elif 0\n#endif\n"));
  EXPECT_FALSE(IsCovered("#include \"vetted.h\"\nint a = SIDE;\n"));
  EXPECT_FALSE(IsCovered("#include <s.h>\n"));
  Put("own.h", "#ifdef ARCH\n#pragma GCC system_header\n#endif\n#define A\n");
  EXPECT_FALSE(IsCovered("#include \"own.h\"\n"));
  EXPECT_FALSE(
      IsCovered("#ifdef ARCH\n_Pragma(\"GCC diagnostic ignored \\\"-Wcomment\\\"\")\n#endif\n"));
}

}  // namespace
}  // namespace gpucc::preprocess
