#include "lib/cache/shared_results.h"

#include "lib/cache/entry.h"
#include "lib/cache/manifest.h"
#include "lib/support/hash.h"
#include "lib/support/record.h"

namespace gpucc {
namespace {

std::string ResultKey(const std::string& key, StringRef packed_fingerprint) {
  return HashWords({"result", key, HashText(packed_fingerprint)});
}

Miss Missed(const Status& why) { return {.detail = Message(why).str()}; }

}  // namespace

StatusOr<Words> SharedResults::Load(const std::string& key, const std::atomic<bool>& cancel) {
  ++requests_;
  StatusOr<Words> record = store_.Load(key, cancel);
  --requests_;
  return record;
}

std::variant<StoredCompile, Miss> SharedResults::FindCompile(const std::string& key,
                                                             const Checker& check,
                                                             const std::atomic<bool>& cancel) {
  const StatusOr<Words> manifest = Load(key, cancel);
  if (!manifest.ok()) return Missed(manifest.status());
  std::optional<Miss> first_change;
  for (const std::string& packed : ArrayRef(*manifest).take_front(kMaxFingerprints)) {
    Words fingerprint = WithoutStamps(UnpackRecord(packed, kMaxRecordFields).value_or(Words{}));
    if (const std::optional<Miss> change = check(fingerprint).change) {
      if (!first_change) first_change = change;
      continue;
    }
    StatusOr<Words> result = Load(ResultKey(key, packed), cancel);
    if (!result.ok()) return Missed(result.status());
    return StoredCompile{std::move(fingerprint), *std::move(result)};
  }
  return first_change.value_or(Miss{.detail = "not there"});
}

Words SharedResults::FindKey(const std::string& name, const std::atomic<bool>& cancel) {
  return Load(name, cancel).value_or(Words{});
}

// Of two machines that add to a manifest at once, one's entry is lost: a later miss, and no worse.
void SharedResults::SaveCompile(const std::string& key, const StoredCompile& compile) {
  const std::string packed = PackRecord(WithoutStamps(compile.fingerprint));
  store_.Send({{ResultKey(key, packed), compile.result}, {key, {packed}, /*joins_list=*/true}});
}

void SharedResults::Save(const std::string& key, Words record) {
  store_.Send({{key, std::move(record)}});
}

}  // namespace gpucc
