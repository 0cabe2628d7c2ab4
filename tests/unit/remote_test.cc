#include "lib/cache/action_result.h"
#include "lib/cache/entry.h"
#include "lib/cache/fingerprint.h"
#include "lib/cache/key.h"
#include "lib/cache/remote_s3_access.h"
#include "lib/options/settings.h"
#include "lib/support/record.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

TEST(ActionResult, IsTheMessageThatBazelDefines) {
  const BlobDigest blob = BlobDigest::Of(std::string(300, 'x'));
  const std::string bytes =
      "\x12\x54\x0a\x0bgpucc-entry\x12\x45\x0a\x40" + blob.sha256 + "\x10\xac\x02";
  EXPECT_EQ(EncodeActionResult(blob), bytes);
  // bazel-remote adds execution_metadata with the worker's name.
  EXPECT_EQ(DecodeActionResult(bytes + "\x4a\x03\x0a\x01w"), blob);
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_EQ(DecodeActionResult(bytes.substr(0, size)), std::nullopt) << size;
  }
}

TEST(Entry, HasLimits) {
  const Words record = {std::string(100, 'x')};
  const size_t size = PackRecord(record).size();
  const std::string entry = EncodeEntry("key", record, size).value_or("");
  EXPECT_EQ(DecodeEntry("key", entry, size), record);
  EXPECT_EQ(DecodeEntry("key", entry, size - 1), std::nullopt);
  EXPECT_EQ(EncodeEntry("key", record, size - 1), std::nullopt);
  EXPECT_EQ(UnpackRecord("0:0:0:", /*max_fields=*/2), std::nullopt);
}

TEST(RemoteSettings, CredentialsAreKeptApart) {
  Settings settings;
  ASSERT_TRUE(AssignRemoteUrl(settings.remote, "HTTPS://ann:a%2Fb:c@d@[::1]:8080/team/").ok());
  EXPECT_EQ(settings.remote.url, "https://[::1]:8080/team");
  EXPECT_EQ(settings.remote.credentials, "ann:a/b:c@d");
  // They must not follow the setting to another server.
  ASSERT_TRUE(AssignRemoteUrl(settings.remote, "http://other").ok());
  EXPECT_EQ(settings.remote.credentials, "");
  for (const char* bad :
       {"host", "ftp://host", "http://", "http://a:%2@b", "http://h/a@b", "http://h?a"}) {
    EXPECT_FALSE(AssignRemoteUrl(settings.remote, bad).ok()) << bad;
  }
}

class Sharing : public InTempDir {
 protected:
  std::string DigestWith(const char* variable, const char* value) {
    setenv(variable, value, /*replace=*/1);
    std::string digest = Key(Key::kFindsHeaders, "").Digest();
    unsetenv(variable);
    return digest;
  }

  Store store_{folder(), 1 << 20};
};

TEST_F(Sharing, OnlyWhatCanChangeAFileDividesUsers) {
  for (const char* name : {"LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES"}) unsetenv(name);
  const std::string plain = DigestWith("LANG", "C");
  EXPECT_EQ(DigestWith("LANG", "en_US.utf8"), plain);
  EXPECT_EQ(DigestWith("GCC_COLORS", "error=01"), plain);
  EXPECT_NE(DigestWith("LANG", "de_DE.UTF-8"), plain);
  EXPECT_NE(DigestWith("LANG", "en_US.ISO-8859-1"), plain);
  EXPECT_NE(DigestWith("CPATH", "include"), plain);
}

TEST_F(Sharing, AToolThatWasReplacedIsNoticed) {
  Put("tool", "one");
  ToolHashes tools(store_);
  EXPECT_TRUE(tools.Of("tool").ok());
  EXPECT_TRUE(tools.CheckUnchanged().ok());
  Put("tool", "other");
  EXPECT_THAT(Message(tools.CheckUnchanged()).str(), HasSubstr("changed during the compile"));
}

TEST_F(Sharing, AnotherMachinesStampsCountForNothing) {
  Put("a.h", "text");
  ToolHashes tools(store_);
  Words fingerprint = WithoutStamps({"file", "a.h", StampText("a.h"), "the hash of other text"});
  EXPECT_EQ(CheckFingerprint(fingerprint, tools, {}).change.value_or(Miss{}).detail, "a.h changed");
}

TEST(S3, TheAddressFollowsFromTheVariables) {
  for (const char* name :
       {"AWS_REGION", "AWS_DEFAULT_REGION", "AWS_ENDPOINT_URL", "AWS_SESSION_TOKEN",
        "AWS_ENDPOINT_URL_S3", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"})
    unsetenv(name);
  EXPECT_EQ(Must(S3AccessFor("s3://team/ci")).url, "https://team.s3.us-east-1.amazonaws.com/ci");
  setenv("AWS_DEFAULT_REGION", "eu-west-1\n", /*replace=*/1);
  EXPECT_EQ(Must(S3AccessFor("s3://a.b")).url, "https://s3.eu-west-1.amazonaws.com/a.b");
  setenv("AWS_ENDPOINT_URL", "http://store:9000/", /*replace=*/1);
  EXPECT_EQ(Must(S3AccessFor("s3://team/ci")).url, "http://store:9000/team/ci");
  setenv("AWS_ACCESS_KEY_ID", "id", /*replace=*/1);
  EXPECT_THAT(ErrorOf(S3AccessFor("s3://team")), HasSubstr("set both"));
  for (const char* name : {"AWS_DEFAULT_REGION", "AWS_ENDPOINT_URL", "AWS_ACCESS_KEY_ID"})
    unsetenv(name);
}

}  // namespace
}  // namespace gpucc
