// Settings and response files as editors and web pages leave them, and at their limits.

#include "lib/options/response_files.h"
#include "lib/options/settings_files.h"
#include "lib/support/shell_words.h"
#include "llvm/Support/ConvertUTF.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

std::string Utf16(StringRef text, bool big_endian) {
  llvm::SmallVector<llvm::UTF16> units;
  EXPECT_TRUE(llvm::convertUTF8ToUTF16String(text, units));
  std::string bytes;
  for (const llvm::UTF16 unit : units) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

Words WaysToSave(const std::string& text) {
  const std::string windows = "\uFEFF" + ReplaceAll(text, "\n", "\r\n");
  return {windows,
          Utf16(windows, false),
          Utf16(windows, true),
          ReplaceAll(text, "\n", "\r"),
          ReplaceAll(text, "\n", " \t\n \n\n  "),
          StringRef(text).rtrim().str()};
}

class SavedFiles : public InTempDir {
 protected:
  static StatusOr<Words> ReadSettings(StringRef bytes) {
    Put("file", bytes);
    GPUCC_ASSIGN(const std::string text, ReadTextFile("file", 1 << 20));
    GPUCC_ASSIGN(const auto values, ParseSettingsText(text, "/my project/.gpucc.conf"));
    Words lines;
    for (const SettingValue& value : values) lines.push_back(value.name + "=" + value.value);
    return lines;
  }

  static StatusOr<Words> ReadResponse(StringRef bytes) {
    Put("file", bytes);
    return ExpandResponseFiles({"@file"});
  }
};

TEST_F(SavedFiles, SettingsGiveTheCleanResult) {
  const std::string clean = "archs = 8.0 9.0\n# Comment\ncache-dir = Köln\n";
  Words forms = WaysToSave(clean);
  Append(forms, {ReplaceAll(clean, " ", "\u00A0"), "ARCHS='8.0 9.0'\nCache_Dir\t= \"Köln\" # Here",
                 "\uFEFFarchs=8.0 9.0 # Two\n\uFEFFcache-dir=./Köln"});
  for (const std::string& form : forms) {
    EXPECT_THAT(Must(ReadSettings(form)),
                ElementsAre("archs=8.0 9.0", "cache-dir=/my project/Köln"))
        << form;
  }
  EXPECT_THAT(Must(ReadSettings("trace = '/a\u00A0b #c'\narchs = # None")),
              ElementsAre("trace=/a\u00A0b #c", "archs="));
}

TEST_F(SavedFiles, ACompilersPathCountsFromTheFileAndItsOptionsDoNot) {
  const std::string line = Must(ReadSettings("host-compiler = './b in/cc' -Ia/../b")).front();
  EXPECT_THAT(SplitResponseText(StringRef(line).split('=').second),
              ElementsAre("/my project/b in/cc", "-Ia/../b"));
}

TEST_F(SavedFiles, DoubtfulSettingsNameTheCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"\ncache-dir = “/a”", ":2: the value of cache-dir has typographic quotes"},
           {"cache-dir = \"/a", "not closed"},
           {"cache-dir = $HOME/a", "not expanded"},
           {"[gpucc]", "starts with '[gpucc]'"},
           {"export GPUCC_JOBS=2", "starts with 'export'"},
           {Utf16("jobs = 2", false), "save it as UTF-8"},
           {std::string((1 << 20) + 1, '#'), "limit of 1 MiB"}}) {
    EXPECT_THAT(ErrorOf(ReadSettings(text)), HasSubstr(cause));
  }
}

TEST_F(SavedFiles, ResponseFilesGiveTheCleanResult) {
  for (const std::string& form : WaysToSave("-DA=Köln\n\"-Ia b\" ''\n'a.cu'\n")) {
    EXPECT_THAT(Must(ReadResponse(form)), ElementsAre("-DA=Köln", "-Ia b", "", "a.cu")) << form;
  }
  EXPECT_THAT(ErrorOf(ReadResponse(Utf16("-c a.cu", true))), HasSubstr("save it as UTF-8"));
}

TEST_F(SavedFiles, ResponseFilesHaveLimits) {
  for (size_t i = 0; i < kMaxResponseDepth; ++i) Put(Concat(i), Concat("@", i + 1));
  Put(Concat(kMaxResponseDepth), "-c");
  EXPECT_THAT(Must(ExpandResponseFiles({"@1"})), ElementsAre("-c"));
  EXPECT_THAT(ErrorOf(ExpandResponseFiles({"@0"})), HasSubstr("nested over 64 deep"));
  EXPECT_THAT(ErrorOf(ExpandResponseFiles({"@/dev/zero"})), HasSubstr("limit of 64 MiB"));

  // Each names the next ten times.
  for (int i = 0; i < 3; ++i) Put(Concat(i), llvm::join(Words(10, Concat("@", i + 1)), " "));
  Put("3", std::string(1 << 20, ' '));
  EXPECT_THAT(ErrorOf(ExpandResponseFiles({"@0"})), HasSubstr("exceed 64 MiB"));
}

}  // namespace
}  // namespace gpucc
