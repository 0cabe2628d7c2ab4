#include "lib/cluster/packing.h"
#include "lib/options/settings.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

using testing::Contains;
using testing::Not;
using testing::Pair;

StatusOr<Settings> With(const std::map<std::string, std::string>& values) {
  std::vector<SettingValue> flags;
  flags.reserve(values.size());
  for (const auto& [name, value] : values) flags.push_back({name, value, "a test"});
  return LoadSettings(flags);
}

TEST(ExecutorSettings, AddsTheUsualPort) {
  EXPECT_EQ(Must(With({{"remote-executor", "GRPCS://host/"}})).executor.url, "grpcs://host:443");
  EXPECT_EQ(Must(With({{"remote-executor", "grpc://[::1]"}})).executor.url, "grpc://[::1]:80");
  EXPECT_EQ(Must(With({{"remote-executor", "grpc://h:8980"}})).executor.url, "grpc://h:8980");
}

TEST(ExecutorSettings, RefusesOtherAddressesWithoutQuotingThem) {
  for (const char* url : {"host:8980", "https://host", "grpc://", "grpc://host/main",
                          "grpc://me:s3cret@host", "grpc://a b"}) {
    const std::string error = ErrorOf(With({{"remote-executor", url}}));
    EXPECT_THAT(error, HasSubstr("use grpc://HOST")) << url;
    EXPECT_THAT(error, Not(HasSubstr("s3cret")));
  }
  EXPECT_THAT(ErrorOf(With({{"remote-cache", "grpc://host"}})), HasSubstr("remote-executor"));
  EXPECT_THAT(ErrorOf(With({{"remote-platform", "linux"}})), HasSubstr("NAME=VALUE"));
  EXPECT_THAT(ErrorOf(With({{"remote-executor-header", "a=b\nc"}})), HasSubstr("NAME=VALUE"));
}

TEST(ExecutorSettings, TheClusterIsTheRemoteCacheUnlessThatIsSet) {
  EXPECT_TRUE(Must(With({{"remote-executor", "grpc://h"}})).remote.is_cluster());
  for (const char* url : {"none", "https://other"}) {
    EXPECT_FALSE(
        Must(With({{"remote-executor", "grpc://h"}, {"remote-cache", url}})).remote.is_cluster());
  }
}

TEST(ExecutorSettings, ReachAnotherProcessWhole) {
  const Settings settings = Must(With({{"remote-executor", "grpc://h"},
                                       {"remote-platform", "pool = big, image=docker://a?b=c,"},
                                       {"remote-executor-header", "X-Key=a b"},
                                       {"remote-executor-timeout", "0.5"}}));
  const ExecutorSettings copy = Must(ExecutorSettings::Unpack(settings.executor.Pack()));
  EXPECT_THAT(copy.platform, ElementsAre(Pair("image", "docker://a?b=c"), Pair("pool", "big")));
  EXPECT_THAT(copy.headers, ElementsAre(Pair("x-key", "a b")));
  EXPECT_EQ(copy.timeout_seconds, 0.5);
  EXPECT_EQ(copy.url, "grpc://h:80");
}

class PackingTest : public InTempDir {
 protected:
  void SetUp() override {
    InTempDir::SetUp();
    Put(Scratch("in"), "text");
    action_ = {{{FindPrograms("cat")[0], Scratch("in")}}, {Scratch("in")}, {Scratch("out")}};
  }

  std::string Scratch(StringRef name) const { return Concat(folder(), "/scratch/", name); }
  cluster::Packing MakePacking() const { return {action_, folder() + "/scratch", true}; }

  StatusOr<std::string> Unpacked(const std::string& output) const {
    const proxy::RemoteResult result{.outputs = {{"gpucc-remote-scratch/out", output}}};
    GPUCC_TRY(MakePacking().Unpack(result).status());
    return ReadFile(Scratch("out"));
  }

  Action action_;
};

TEST_F(PackingTest, NamesNoPathOfThisMachineAndSendsTheCLibrary) {
  const proxy::RemoteCommand command = Must(MakePacking().Pack());
  for (const std::string& word : command.argv) EXPECT_FALSE(word.starts_with('/')) << word;
  EXPECT_EQ(command.argv.back(), "gpucc-remote-scratch/in");
  EXPECT_THAT(command.inputs, Contains(testing::Field(&proxy::RemoteInput::remote_path,
                                                      "gpucc-remote-libraries/libc.so.6")));
  EXPECT_EQ(proxy::RemoteCommand::FromWords(command.ToWords()).value().ToWords(),
            command.ToWords());
}

TEST_F(PackingTest, RefusesWhatAWorkerCouldDoDifferently) {
  Put("profile", "");
  action_.command.argv.emplace_back("--use=profile");
  EXPECT_EQ(ErrorOf(MakePacking().Pack()), "an option names a file");
  action_.command.argv.pop_back();

  action_.command.environment["LD_PRELOAD"] = "spy.so";
  EXPECT_EQ(ErrorOf(MakePacking().Pack()), "LD_PRELOAD is set");
  action_.command.environment.clear();

  Put(Scratch("in"), "puts(\"gpucc-remote-scratch\");");
  EXPECT_THAT(ErrorOf(MakePacking().Pack()), HasSubstr("placeholders"));
}

TEST_F(PackingTest, PutsTheLocalFoldersBack) {
  EXPECT_EQ(Must(Unpacked("# 1 \"gpucc-remote-scratch/a\"\n.file 1 \"/w/7/gpucc-remote-root/b\"")),
            Concat("# 1 \"", Scratch("a"), "\"\n.file 1 \"/b\""));
  for (const std::string& output :
       {std::string("\"/w/gpucc-remote-scratch/a\""), std::string("\"\n/w/gpucc-remote-root/b"),
        std::string("\0gpucc-remote-scratch", 21)})
    EXPECT_THAT(ErrorOf(Unpacked(output)), HasSubstr("names a folder of the worker"));
}

}  // namespace
}  // namespace gpucc
