#include "lib/cache/action_result.h"
#include "lib/cache/entry.h"
#include "lib/cache/fingerprint.h"
#include "lib/cache/key.h"
#include "lib/options/remote_settings.h"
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
  ASSERT_TRUE(AssignRemoteUrl(settings, "HTTPS://ann:a%2Fb:c@d@[::1]:8080/team/").ok());
  EXPECT_EQ(settings.remote.url, "https://[::1]:8080/team");
  EXPECT_EQ(settings.remote.credentials, "ann:a/b:c@d");
  // They must not follow the setting to another server.
  ASSERT_TRUE(AssignRemoteUrl(settings, "http://other").ok());
  EXPECT_EQ(settings.remote.credentials, "");
  for (const char* bad :
       {"host", "ftp://host", "http://", "http://a:%2@b", "http://h/a@b", "http://h?a"}) {
    EXPECT_FALSE(AssignRemoteUrl(settings, bad).ok()) << bad;
  }
}

class Sharing : public InTempDir {
 protected:
  std::string DigestWith(const char* variable, const char* value) {
    setenv(variable, value, /*replace=*/1);
    const Key key("test", "");
    ToolHashes tools(store_);
    std::string digest = Must(key.SharedDigest(tools));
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

TEST_F(Sharing, AToolThatWasReplacedHasNoHash) {
  Put("tool", "one");
  const std::string stamp = StampText("tool");
  ToolHashes tools(store_);
  EXPECT_TRUE(tools.OfTool("tool", stamp).ok());
  Put("tool", "other");
  EXPECT_THAT(ErrorOf(tools.OfTool("tool", stamp)), HasSubstr("changed during the compile"));
}

TEST_F(Sharing, AnotherMachinesStampsCountForNothing) {
  Put("a.h", "text");
  ToolHashes tools(store_);
  const Words fingerprint = {"file", "a.h", StampText("a.h"), "the hash of other text"};
  EXPECT_EQ(ErrorOf(AdoptFingerprint(fingerprint, tools)), "a.h changed");
}

}  // namespace
}  // namespace gpucc
