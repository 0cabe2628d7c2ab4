#include <random>

#include "lib/support/abandonable.h"
#include "lib/support/prefix_map.h"
#include "lib/support/process.h"
#include "lib/support/record.h"
#include "lib/support/resources.h"
#include "lib/support/shell_words.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

using Support = InTempDir;

TEST(ShellWords, ReadsQuotesAndKnownVariables) {
  EXPECT_THAT(*SplitShellLine(R"("$P/cicc" -D "S=\"x y\"" 'a$b' -I"i d"/x "")", {{"P", "/k"}}),
              ElementsAre("/k/cicc", "-D", "S=\"x y\"", "a$b", "-Ii d/x", ""));
}

TEST(ShellWords, RefusesWhatNeedsAShell) {
  for (const char* line : {"a $(b)", "a `b`", "a > b", "a; b", "a $UNKNOWN", "a \"b"}) {
    EXPECT_FALSE(SplitShellLine(line).has_value()) << line;
  }
}

TEST(Encodings, RandomWordsSurviveEachOfThem) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  const StringRef alphabet = "ab1 \t\n\"'\\$`,:#@";
  for (int round = 0; round < 2000; ++round) {
    Words words(1 + random() % 4);
    for (std::string& word : words) {
      for (size_t n = random() % 6; n > 0; --n) word += alphabet[random() % alphabet.size()];
    }
    ASSERT_EQ(SplitShellLine(ShellLine(words)), words);
    ASSERT_EQ(SplitResponseText(ResponseText(words)), words);
    ASSERT_EQ(UnpackRecord(PackRecord(words)), words);
  }
}

TEST(Record, RejectsACutOffField) { EXPECT_FALSE(UnpackRecord("3:abc5:ab").has_value()); }

TEST(Paths, WithinMeansWholeParts) {
  EXPECT_TRUE(IsWithin("/a/b", "/a/"));
  EXPECT_TRUE(IsWithin("/a", "/a"));
  EXPECT_FALSE(IsWithin("/ab", "/a"));
  EXPECT_FALSE(IsWithin("/a", ""));
}

TEST(PrefixMap, TheLastMatchWins) {
  const Words options = {"-ffile-prefix-map=/a=1", "-fdebug-prefix-map=/a/b=2"};
  EXPECT_EQ(MapPath("/a/b/c", options), "2/c");
  EXPECT_EQ(MapPath("/a/c", options), "1/c");
  EXPECT_EQ(MapPath("/c", options), "/c");
}

TEST_F(Support, TextFilesReadTheSameHoweverTheyWereSaved) {
  for (const StringRef bytes : {StringRef("a\nb"),
                                StringRef("\xEF\xBB\xBF"
                                          "a\r\nb"),
                                StringRef("\xFF\xFE"
                                          "a\0\r\0\n\0b\0",
                                          10)}) {
    Put("f", bytes);
    EXPECT_EQ(Must(ReadTextFile("f", 100)), "a\nb");
  }
  Put("f", StringRef("a\0b\0", 4));
  EXPECT_THAT(ErrorOf(ReadTextFile("f", 100)), HasSubstr("UTF-8"));
}

TEST_F(Support, ALineTooLongForTheKernelGoesThroughAResponseFile) {
  Command command{{"/bin/sh", "-c", "wc -l <\"${0#@}\""}};
  command.response_from = command.argv.size();
  command.argv.insert(command.argv.end(), 200'000, "a long argument");
  EXPECT_EQ(Must(RunProcess(command)).out, "200000\n");
}

TEST_F(Support, MemoryIsTheLeastThatAnyLimitLeaves) {
  Put("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
  EXPECT_EQ(AvailableMemory(folder()), 8000 * 1024);

  Put("proc/self/cgroup", "0::/outer/inner\n");
  Put("sys/fs/cgroup/outer/inner/memory.max", "max\n");
  Put("sys/fs/cgroup/outer/inner/memory.current", "100\n");
  Put("sys/fs/cgroup/outer/memory.max", "5000\n");
  Put("sys/fs/cgroup/outer/memory.current", "4000\n");
  Put("sys/fs/cgroup/outer/memory.stat", "anon 3000\ninactive_file 700\nactive_file 300\n");
  EXPECT_EQ(AvailableMemory(folder()), 2000);
  Put("sys/fs/cgroup/outer/memory.high", "4500\n");
  EXPECT_EQ(AvailableMemory(folder()), 1500);
  Put("sys/fs/cgroup/outer/inner/memory.high", "1100\n");
  EXPECT_EQ(AvailableMemory(folder()), 1000);

  Put("proc/self/cgroup", "4:memory:/job\n3:cpu,cpuacct:/\n");
  Put("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "900\n");
  Put("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "400\n");
  EXPECT_EQ(AvailableMemory(folder()), 500);
}

TEST(AbandonedWork, KeepsTheExitHandlersFromRunning) {
  const auto abandon_and_exit = [] {
    std::atexit([] { std::abort(); });
    RunAbandonably([](const std::atomic<bool>&) { pause(); }, [] { return true; });
    ExitIfWorkWasAbandoned(3);
  };
  EXPECT_EXIT(abandon_and_exit(), testing::ExitedWithCode(3), "");
}

TEST_F(Support, ACpuQuotaLimitsTheCores) {
  Put("proc/self/cgroup", "0::/\n");
  Put("sys/fs/cgroup/cpu.max", "50000 100000\n");
  EXPECT_EQ(UsableCpus(folder()).size(), 1);
}

}  // namespace
}  // namespace gpucc
