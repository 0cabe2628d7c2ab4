// What the cache reads from its folder and from a server.

#include "lib/cache/action_result.h"
#include "lib/cache/cache.h"
#include "lib/cache/entry.h"
#include "lib/cache/fingerprint.h"
#include "lib/formats/quoted_lines.h"
#include "lib/support/hash.h"
#include "lib/support/record.h"
#include "tests/fuzz/target.h"

namespace gpucc::fuzz {
namespace {

constexpr const char* kKey = "key";
constexpr size_t kMaxBytes = 1 << 20;
constexpr StringRef kMagic = "gpucc cache 1\n";

std::string Entry(const Words& record) { return EncodeEntry(kKey, record, kMaxBytes).value_or(""); }

void CheckRecord(Words record) {
  std::string entry = Entry(record);
  Require(DecodeEntry(kKey, entry, kMaxBytes) == record, "an entry gives its record back");
  Require(!DecodeEntry("other", entry, kMaxBytes), "an entry belongs to its key");
  entry[record.size() * 31 % entry.size()] ^= 1;
  Require(!DecodeEntry(kKey, entry, kMaxBytes), "damage is noticed");

  // Messages name files to read, as the fingerprint below does.
  Words silent = record;
  if (!silent.empty()) silent[0].clear();
  const std::variant<CachedResult, Miss> unpacked = UnpackResult(silent, "style");
  if (const auto* result = std::get_if<CachedResult>(&unpacked)) {
    Require(result->files.size() < record.size(), "a result has no more files than fields");
    Require(result->cpu_seconds >= 0, "no cost is negative");
  }
  if (!record.empty()) FindQuotedLines(record[0]);
  Key(Key::kReadsInputs, "").DifferenceFrom(Key::FromRecord(record));
  // The paths must not lead to the machine's files.
  for (size_t i = 1; i < record.size(); i += 4) record[i] = "/dev/null/" + record[i];
  Store store("/dev/null/cache", 0);
  ToolHashes tools(store);
  CheckFingerprint(record, tools, {});
}

void Check(StringRef input) {
  if (const std::optional<Words> record = UnpackRecord(input)) CheckRecord(*record);
  // With a good checksum, so that the length and the compressed data are read.
  const std::string entry = Concat(kMagic, HashWords({kKey, HashText(input)}), input);
  if (const std::optional<Words> record = DecodeEntry(kKey, entry, kMaxBytes)) CheckRecord(*record);

  if (const std::optional<BlobDigest> blob = DecodeActionResult(input)) {
    Require(llvm::all_of(blob->sha256, llvm::isHexDigit), "a hash cannot change a request's path");
    Require(DecodeActionResult(EncodeActionResult(*blob)) == blob, "a result gives its blob back");
  }
}

}  // namespace

Target CacheEntries() {
  const Words result = {"a.c:1:2: warning\n 1 | x", "", "10", std::string(100, 'x'), "", "0.5"};
  const Words fingerprint = {"folder", "inc",     "",     "a.h/b.h", "place",   "c.h",
                             "",       "nothing", "file", "a.cu",    "1 2 3 4", "hash"};
  return {
      "cache-entries",
      Check,
      {PackRecord(result), PackRecord(fingerprint), std::string(20, '\x80'),
       Entry(result).substr(kMagic.size() + kDigestLength),
       EncodeActionResult(BlobDigest::Of(std::string(300, 'x'))) + "\x20\x01\x4a\x03\x0a\x01w"}};
}

}  // namespace gpucc::fuzz
