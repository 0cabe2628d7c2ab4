#include "lib/cache/key.h"
#include "lib/cache/store.h"
#include "lib/support/hash.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

using StoreTest = InTempDir;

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
