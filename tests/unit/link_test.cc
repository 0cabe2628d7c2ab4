#include "lib/formats/linker_script.h"
#include "lib/link/linker_options.h"
#include "lib/link/temporary_names.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

Words Parsed(StringRef line) {
  Words words;
  for (const auto& [name, value] : ParseLinkerOptions(Split(line, " ")))
    words.push_back(Concat(name, ":", value));
  return words;
}

TEST(LinkerOptions, HaveOneSpellingEach) {
  EXPECT_THAT(Parsed("-lm -l m --library m --library=m"), testing::Each("library:m"));
  EXPECT_THAT(Parsed("-L=/a -L =/a --library-path==/a"), testing::Each("library-path:=/a"));
  EXPECT_THAT(Parsed("-Ta.ld -T a.ld --script a.ld -script=a.ld"), testing::Each("script:a.ld"));
}

TEST(LinkerOptions, ValuesAreNotInputs) {
  EXPECT_THAT(Parsed("--just-symbols a.o -Ttext 0 -Tbss=1 b.o"),
              ElementsAre("just-symbols:a.o", "Ttext:0", "Tbss:1", ":b.o"));
}

TEST(LinkerScript, GivesItsFilesInOrder) {
  using enum ScriptCommand::Kind;
  const LinkerScript script = ParseLinkerScript(R"ld(
      /* INPUT(no.o) */ OUTPUT_FORMAT(elf64-x86-64) SEARCH_DIR("=/lib");
      GROUP ( a.o, "b (1).o" AS_NEEDED ( -l:c.so ) d.a ) ENTRY(e) INCLUDE f.ld)ld");
  EXPECT_EQ(script.commands, (std::vector<ScriptCommand>{{kSearchFolder, "=/lib"},
                                                         {kFile, "a.o"},
                                                         {kFile, "b (1).o"},
                                                         {kLibrary, ":c.so"},
                                                         {kFile, "d.a"},
                                                         {kInclude, "f.ld"}}));
  EXPECT_FALSE(script.has_sections);
}

TEST(LinkerScript, MayBeCutOffAnywhere) {
  for (const char* text : {"INPUT(", "SEARCH_DIR(", "INCLUDE", "/* INPUT(a.o)", "\"", ")"})
    EXPECT_THAT(ParseLinkerScript(text).commands, IsEmpty()) << text;
}

TEST(TemporaryNames, LeaveADepfileWellFormed) {
  const TemporaryNames names("/tmp/gpucc-1", {{"./app-k.gpucc0", "k.cu"}});
  EXPECT_EQ(names.RemoveFromDepfile("app: \\\n app-k.gpucc0 \\\n a.o \\\n /tmp/gpucc-1/d.o\n"
                                    "\na.o:\n\n/tmp/gpucc-1/d.o:\n"),
            "app: \\\n a.o\n\na.o:\n\n");
}

}  // namespace
}  // namespace gpucc
