#include "lib/cache/local_results.h"

#include "lib/cache/manifest.h"
#include "lib/cache/result.h"
#include "lib/support/hash.h"

namespace gpucc {
namespace {

std::string ResultKey(const std::string& entry) { return HashWords({"result", entry}); }

}  // namespace

std::variant<StoredCompile, Miss> LocalResults::FindCompile(const std::string& key,
                                                            const Checker& check,
                                                            const std::atomic<bool>& /*cancel*/) {
  std::optional<Miss> first_change;
  for (const std::string& entry : store_.Load(key).value_or(Words{})) {
    std::optional<Words> fingerprint = store_.Load(entry);
    if (!fingerprint) continue;
    const auto [change, has_new_stamps] = check(*fingerprint);
    if (change) {
      if (!first_change) first_change = change;
      continue;
    }
    if (has_new_stamps) store_.Save(entry, *fingerprint);
    if (first_change) PutFirstInManifest(key, entry);
    std::optional<Words> result = LoadResult(store_, ResultKey(entry));
    if (!result) return Evicted();
    return StoredCompile{*std::move(fingerprint), *std::move(result)};
  }
  return first_change.value_or(Miss{});
}

Words LocalResults::FindKey(const std::string& name, const std::atomic<bool>& /*cancel*/) {
  return store_.Load(name).value_or(Words{});
}

void LocalResults::SaveCompile(const std::string& key, const StoredCompile& compile) {
  const std::string entry = HashWords({key, HashWords(WithoutStamps(compile.fingerprint))});
  SaveResult(store_, ResultKey(entry), compile.result);
  store_.Save(entry, compile.fingerprint);
  PutFirstInManifest(key, entry);
}

// Of two processes that do this at once, one's entry is lost: a later miss, and no worse.
void LocalResults::PutFirstInManifest(const std::string& key, const std::string& entry) {
  store_.Save(key, WithFirst(store_.Load(key).value_or(Words{}), entry));
}

}  // namespace gpucc
