#include <fcntl.h>
#include <netinet/in.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "lib/cache/key.h"
#include "lib/cache/result.h"
#include "lib/cache/store.h"
#include "lib/cache/unused_macros.h"
#include "lib/formats/id_replacement.h"
#include "lib/run/caching_runner.h"
#include "lib/support/hash.h"
#include "lib/support/interrupt.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

using StoreTest = InTempDir;

TEST(Key, OnlyPrefixMapsAreRelativeToTheBase) {
  const auto digest = [](const std::string& base, StringRef pattern) {
    Key key(Key::kFindsHeaders, base);
    key.Add({kOptionLabel, ReplaceAll(pattern, "@", base)});
    return key.Digest();
  };
  EXPECT_EQ(digest("/a", "-ffile-prefix-map=@=."), digest("/b", "-ffile-prefix-map=@=."));
  EXPECT_NE(digest("/a", "-ffile-prefix-map=x=@"), digest("/b", "-ffile-prefix-map=x=@"));
  EXPECT_NE(digest("/a", "-DDATA=@/x"), digest("/b", "-DDATA=@/x"));
}

TEST_F(StoreTest, AToolThatAnotherProcessIsHashingIsLeftForLater) {
  Store store(folder(), 1 << 20);
  Put("tool", "its bytes");
  const Descriptor other(open("tool", O_RDONLY));
  ASSERT_EQ(flock(other.get(), LOCK_EX), 0);
  ToolHashes tools(store);
  EXPECT_EQ(ErrorOf(tools.Of("tool", ToolHashes::kFail)), "another process is hashing it");
  // That process never finishes.
  EXPECT_EQ(Must(tools.Of("tool")), HashWords({HashText("its bytes")}));
}

using LateRemoteCache = InTempDir;

TEST_F(LateRemoteCache, AStepThatTheClusterDeclinesIsOfferedOnce) {
  // A server that never answers.
  const Descriptor server(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* name = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  ASSERT_TRUE(bind(server.get(), name, size) == 0 && listen(server.get(), 1) == 0 &&
              getsockname(server.get(), name, &size) == 0);
  Cache::Options options{folder(), 1 << 20};
  options.remote.url = Concat("http://127.0.0.1:", ntohs(address.sin_port));
  options.remote.wait_seconds = 0.01;
  Cache cache(options);

  struct : Runner {
    StepOutcome Run(const Plan&, const Step&, const std::atomic<bool>&) override {
      ++offers;
      return {.status = absl::CancelledError(""), .why_declined = "it is busy"};
    }
    int offers = 0;
  } cluster;
  const Step step{"cicc", "", {{{"cicc"}}}, {.cacheable = true}};
  const StepOutcome outcome = CachingRunner(&cache, cluster).Run({}, step, kNeverCancelled);
  EXPECT_EQ(outcome.why_declined, "it is busy");
  EXPECT_EQ(cluster.offers, 1);
}

TEST(LateHit, StopsTheWorkWhichRunsAgainIfTheHitCannotBeUsed) {
  for (const bool is_usable : {true, false}) {
    const Lookup miss{.late = std::make_shared<LateAnswer>(
                          [](const std::atomic<bool>&) { return Lookup{CachedResult{}}; })};
    int runs = 0;
    const auto work = [&](const std::atomic<bool>& stop) {
      if (++runs > 1) return true;
      while (!stop) usleep(1000);
      return false;
    };
    EXPECT_EQ(miss.RunOrUseLateHit(work, kNeverCancelled, [&](const Lookup&) { return is_usable; }),
              is_usable);
    EXPECT_EQ(runs, is_usable ? 1 : 2);
  }
}

using UnusedMacros = InTempDir;

TEST_F(UnusedMacros, MayBeThosePlainlyDefinedThatNoFileOrOptionSpells) {
  const auto suspects = [](const char* text, const Words& options = {"-DGIT_HASH=2"}) {
    Put("a.c", text);
    Key earlier(Key::kFindsHeaders, "");
    Key now = earlier;
    earlier.Add({kPreprocessorOptionLabel, "-DGIT_HASH=1"});
    for (const std::string& option : options) now.Add({kPreprocessorOptionLabel, option});
    return MacrosToRuleOut(earlier, now, {"a.c"});
  };
  EXPECT_EQ(suspects("int MY_GIT_HASH;"), Words{"GIT_HASH"});
  EXPECT_EQ(suspects("", {"-DDATE=\"1 May\""}), (Words{"DATE", "GIT_HASH"}));
  for (const char* text : {"GIT_HASH", "GIT_\\\nHASH"}) EXPECT_EQ(suspects(text), Words{}) << text;
  for (const char* option :
       {"-Iinclude", "-D_GNU_SOURCE", "-Dlinux=2", "-DF(x)=1", "-UGIT_HASH", "-DGIT_HASH=3"})
    EXPECT_EQ(suspects("", {"-DGIT_HASH=2", option}), Words{}) << option;
}

TEST(ModuleId, IsReplacedInTextAndInListsOfBytes) {
  EXPECT_EQ(ReplaceIdInText("_ab {95, 97,\n98, 0} 0x5f,0x61,0x62 195, 97, 98", "_ab", "_0z"),
            "_0z {95, 48,\n122, 0} 0x5f,0x30,0x7a 195, 97, 98");
}

TEST_F(StoreTest, NoDamageToAnEntryGoesUnnoticed) {
  Store store(folder(), 1 << 20);
  const std::string key = HashText("key");
  const Words record = {"first", "", std::string(300, 'x')};
  store.Save(key, record);
  ASSERT_EQ(store.Load(key), record);

  const std::string path = Concat("v2/", key.substr(0, 2), "/", key);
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

std::string KeyNumber(int n) { return HashText(std::to_string(n)); }

size_t EntriesIn(const std::string& root) {
  size_t count = 0;
  for (const std::string& shard : ListDirectory(root))
    count += llvm::count_if(ListDirectory(JoinPath(root, shard)),
                            [](StringRef name) { return name != "counters"; });
  return count;
}

TEST_F(StoreTest, AFileIsStoredOnceHoweverManyResultsHaveIt) {
  Store store(folder(), 1 << 20);
  Put("a.o", "the same bytes");
  for (const int n : {1, 2}) SaveResult(store, KeyNumber(n), *PackResult({{"a.o"}, {}, 0}, ""));
  EXPECT_EQ(EntriesIn("v2"), 3);
  const Words record = LoadResult(store, KeyNumber(2)).value_or(Words{});
  EXPECT_EQ(std::get<CachedResult>(UnpackResult(record, "")).files[0], "the same bytes");

  // Without its blob a result is a miss, until it is saved again.
  const std::string digest = store.SaveBlob("the same bytes");
  Put(Concat("v2/", digest.substr(0, 2), "/", digest), "damaged");
  EXPECT_FALSE(LoadResult(store, KeyNumber(1)));
  store.SaveBlob("the same bytes");
  EXPECT_TRUE(LoadResult(store, KeyNumber(1)));
}

// As the first release wrote it.
TEST_F(StoreTest, WhatFormatOneLeftIsAMissButIsCountedTrimmedAndCleared) {
  const std::string key = "7ccd62a881339231efd5f3cecf9fb785f04493ec";
  const auto put_old_cache = [&] {
    Put("v1/7c/" + key, "gpucc cache 1\n246741c5243db6985836abe79cab346fda23974243\n" +
                            llvm::fromHex("28b52ffd202b590100") +
                            "40:8936e1bb60b4b5f9a524d0f5720a420cb090de32");
    Put("v1/counters", "4096 bytes\n7 full hits\n");
    const std::array<timespec, 2> long_ago = {{{1, 0}, {1, 0}}};
    utimensat(AT_FDCWD, ("v1/7c/" + key).c_str(), long_ago.data(), 0);
  };
  put_old_cache();
  Store store(folder(), 8192);
  EXPECT_FALSE(store.Load(key));
  store.Save(KeyNumber(1), {"new"});
  store.Commit({{"full hits", 1}});
  EXPECT_EQ(store.ReadCounters(), (Counters{{"bytes", 8192}, {"full hits", 8}}));

  Store(folder(), 4096).Trim();
  EXPECT_EQ(EntriesIn("v1"), 0);
  EXPECT_EQ(store.Load(KeyNumber(1)), Words{"new"});
  EXPECT_EQ(store.ReadCounters()["bytes"], 4096);

  put_old_cache();
  store.Clear();
  EXPECT_EQ(EntriesIn("v1") + EntriesIn("v2"), 0);
  EXPECT_EQ(store.ReadCounters(), (Counters{{"bytes", 0}}));
}

TEST_F(StoreTest, ACompileTrimsOnlyPartOfALargeCacheAndKeepsItsBound) {
  constexpr int kEntries = 25'000;
  constexpr int64_t kBound = int64_t{kEntries} * 4096;
  std::map<std::string, int> sizes;
  for (int n = 0; n < kEntries; ++n) {
    const std::string shard = "v2/" + KeyNumber(n).substr(0, 2);
    Put(JoinPath(shard, KeyNumber(n)), "x");
    sizes[shard] += 4096;
  }
  for (const auto& [shard, size] : sizes) Put(shard + "/counters", Concat(size, " bytes\n"));
  Store store(folder(), kBound);
  store.Save(KeyNumber(-1), {"one too many"});
  store.Commit({});

  const auto size = static_cast<int64_t>(EntriesIn("v2")) * 4096;
  EXPECT_EQ(store.ReadCounters()["bytes"], size);
  EXPECT_LT(size, kBound);
  EXPECT_GT(size, kBound / 100 * 93);  // A trim of all shards would go down to 90%.
  EXPECT_TRUE(store.Load(KeyNumber(-1)));
}

TEST_F(StoreTest, AHeldLockStopsNothing) {
  Store store(folder(), 1 << 20);
  const std::string counters = Concat("v2/", KeyNumber(1).substr(0, 2), "/counters");
  Put(counters, "");
  const Descriptor held(open(counters.c_str(), O_RDWR));
  ASSERT_EQ(flock(held.get(), LOCK_EX), 0);
  store.Save(KeyNumber(1), {"kept"});
  store.Trim();
  EXPECT_EQ(store.Load(KeyNumber(1)), Words{"kept"});
}

}  // namespace
}  // namespace gpucc
