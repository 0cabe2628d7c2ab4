#include "lib/cache/directive_scan.h"
#include "lib/cache/key.h"
#include "lib/cache/store.h"
#include "lib/support/hash.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

using StoreTest = InTempDir;

Words Names(StringRef text) {
  Words names;
  for (const HeaderName& header : ScanDirectives(text).headers) {
    names.push_back(Concat(header.only_asked ? "?" : "", header.quoted ? "\"" : "<", header.name));
  }
  return names;
}

TEST(Directives, AreFoundInEveryForm) {
  EXPECT_THAT(
      Names(
          "\xEF\xBB\xBF#include<a>\r\n  # /* */ include_next \"b\"\n/**/ #inc\\\nlude <c>\n"
          "x = y; // #include <no>\n#if 1 && \\\n __has_include ( <d> ) || MY_HAS_INCLUDE(\"e\")\n"
          "%:include <f>"),
      ElementsAre("<a", "\"b", "<c", "?<d", "?\"e", "<f"));
  EXPECT_THAT(ScanDirectives("f(__DATE__)").clock_macros, ElementsAre("__DATE__"));
  EXPECT_THAT(ScanDirectives("  // __DATE__\n").clock_macros, IsEmpty());
  EXPECT_THAT(Names("#if 1 /* a\n b */ && __has_include(<a>)\n#define S \"/*\"\n#include <b>\n"),
              ElementsAre("?<a", "<b"));
  EXPECT_TRUE(ScanDirectives("#include NAME\n").has_computed_include);
}

TEST(Directives, WhatFilesCannotTellIsUnpredictable) {
  for (const char* text : {"#embed \"x\"", "#if __has_include(NAME)", "#define HAS __has_include",
                           "#define HAS_INCLUDE_X __has_include(X)", "#if __has_embed(<x>)",
                           "#define HAS(x) __has_include(x)"}) {
    EXPECT_NE(ScanDirectives(text).unpredictable, "") << text;
  }
  for (const char* text :
       {"#if defined(__has_include)", "#define MY_HAS_INCLUDE(x) __has_include(x)",
        "// __has_include(x)", "#if defined(__has_embed)"}) {
    EXPECT_EQ(ScanDirectives(text).unpredictable, "") << text;
  }
}

TEST(Directives, TheAssemblersAreToldFromMembers) {
  EXPECT_TRUE(AssemblerReadsFiles(R"(asm(".incbin \"x\""))"));
  EXPECT_FALSE(AssemblerReadsFiles("box.include(point); options.include_path"));
}

TEST(Key, OnlyFoldersAndPrefixMapsAreRelativeToTheBase) {
  const auto digest = [](const std::string& base, const char* label, StringRef pattern) {
    Key key("test", base);
    key.Add({label, ReplaceAll(pattern, "@", base)});
    return key.Digest();
  };
  EXPECT_EQ(digest("/a", "working folder", "@/x"), digest("/b", "working folder", "@/x"));
  EXPECT_EQ(digest("/a", "option", "-ffile-prefix-map=@=."),
            digest("/b", "option", "-ffile-prefix-map=@=."));
  EXPECT_NE(digest("/a", "option", "-ffile-prefix-map=x=@"),
            digest("/b", "option", "-ffile-prefix-map=x=@"));
  EXPECT_NE(digest("/a", "option", "-DDATA=@/x"), digest("/b", "option", "-DDATA=@/x"));
}

TEST_F(StoreTest, NoDamageToAnEntryGoesUnnoticed) {
  Store store(folder(), 1 << 20);
  const std::string key = HashText("key");
  const Words record = {"first", "", std::string(300, 'x')};
  store.Save(key, record);
  ASSERT_EQ(store.Load(key), record);

  const std::string path = Concat("v1/", key.substr(0, 2), "/", key);
  const std::string whole = Must(ReadFile(path));
  for (size_t i = 0; i < whole.size(); ++i) {
    std::string flipped = whole;
    flipped[i] ^= 1;
    for (const std::string& damaged : {flipped, whole.substr(0, i)}) {
      Put(path, damaged);
      ASSERT_FALSE(store.Load(key).has_value()) << i;
    }
  }
}

}  // namespace
}  // namespace gpucc
