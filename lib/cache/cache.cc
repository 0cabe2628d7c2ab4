#include "lib/cache/cache.h"

#include "lib/action/builtin.h"
#include "lib/cache/fingerprint.h"
#include "lib/cache/manifest.h"
#include "lib/cache/shared_results.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"

namespace gpucc {
namespace {

std::string ResultDigest(const std::string& fingerprint_digest) {
  return HashWords({"result", fingerprint_digest});
}

Lookup Missed(const Status& why) { return {.why_not = Message(why).str()}; }

Lookup BothMissed(const Lookup& own, const Lookup& remote) {
  return {.why_not = Concat(own.why_not, "; remote cache: ", remote.why_not)};
}

}  // namespace

Cache::Cache(Options options)
    : options_(std::move(options)),
      style_(MessageStyle(options_.coloured)),
      store_(options_.folder, options_.max_bytes) {
  if (options_.remote.url.empty()) return;
  shared_ = std::make_unique<SharedResults>(options_.remote, store_,
                                            std::bind_front(&Cache::Count, this));
}

Cache::~Cache() {
  shared_.reset();
  if (!counts_.empty()) store_.Commit(counts_);
}

void Cache::Count(const std::string& counter) {
  const std::scoped_lock lock(mutex_);
  ++counts_[counter];
}

Key Cache::CompileKey(const std::vector<Property>& properties) const {
  Key key("compile", options_.base_dir);
  for (const Property& property : properties) key.Add(property);
  return key;
}

Lookup Cache::FindCompile(const Key& key, const std::string& identity) {
  Lookup own = FindOwnCompile(key, identity);
  if (own.result || !shared_) return own;
  const StatusOr<SharedCompile> fetched = shared_->FindCompile(key);
  Lookup remote = fetched.ok() ? UnpackResult(fetched->result, style_) : Missed(fetched.status());
  if (!remote.result) return BothMissed(own, remote);
  Count(key.kind() == "step" ? "remote steps reused" : "remote full hits");
  SaveOwnCompile(key, fetched->fingerprint, fetched->result);
  Remember(key, identity);
  return remote;
}

Lookup Cache::FindOwnCompile(const Key& key, const std::string& identity) {
  std::string why_not;
  for (const std::string& digest : store_.Load(key.Digest()).value_or(Words{})) {
    const std::optional<Words> fingerprint = store_.Load(digest);
    if (!fingerprint) continue;
    std::string change = CheckFingerprint(*fingerprint);
    if (change.empty()) {
      if (!why_not.empty()) PutFirstInManifest(key, digest);
      return UnpackResult(LoadResult(store_, ResultDigest(digest)), style_);
    }
    if (why_not.empty()) why_not = std::move(change);
  }
  return {.why_not = why_not.empty() ? WhatChanged(key, identity) : why_not};
}

void Cache::SaveCompile(const Key& key, const std::string& identity, const Words& fingerprint,
                        const Words& outputs, const ProcessResult& run) {
  const std::optional<Words> result = PackResult(outputs, run, style_);
  if (!result) return;
  if (shared_) shared_->SaveCompile(key, {fingerprint, *result});
  SaveOwnCompile(key, fingerprint, *result);
  Remember(key, identity);
}

void Cache::SaveOwnCompile(const Key& key, const Words& fingerprint, const Words& result) {
  const std::string digest = HashWords({key.Digest(), HashWords(fingerprint)});
  SaveResult(store_, ResultDigest(digest), result);
  store_.Save(digest, fingerprint);
  PutFirstInManifest(key, digest);
}

// Of two processes that do this at once, one's entry is lost: a later miss, and no worse.
void Cache::PutFirstInManifest(const Key& key, const std::string& digest) {
  store_.Save(key.Digest(), WithFirst(store_.Load(key.Digest()).value_or(Words{}), digest));
}

StatusOr<Key> Cache::ActionKey(const Action& action, const std::string& scratch) const {
  Key key("step", options_.base_dir);
  for (const Property& property : PropertiesOf(RelativeTo(action, scratch))) key.Add(property);
  if (Builtin::For(action.command.argv) == nullptr) key.AddTool(action.command.argv[0]);
  for (const std::string& tool : action.tools) key.AddTool(tool);
  Words inputs = action.inputs;
  if (IsRegularFile(action.command.stdin_path)) inputs.push_back(action.command.stdin_path);
  for (const std::string& path : inputs) {
    GPUCC_ASSIGN(const auto file, MapFile(path));
    if (IsReadSet(file->getBuffer())) {
      // It names the programs that only a probe could find, such as a compiler's assembler.
      GPUCC_ASSIGN(const ReadSet probed, LoadReadSets(path));
      for (const std::string& tool : probed.tools) key.AddTool(tool);
    } else {
      key.Add({"input " + ReplaceAll(path, scratch + "/", ""), HashText(file->getBuffer())});
    }
  }
  return key;
}

Lookup Cache::FindStep(const Key& key, const std::string& identity) {
  Lookup own = UnpackResult(LoadResult(store_, key.Digest()), style_);
  if (own.result) return own;
  own.why_not = WhatChanged(key, identity);
  if (!shared_) return own;
  const StatusOr<Words> fetched = shared_->FindStep(key);
  Lookup remote = fetched.ok() ? UnpackResult(*fetched, style_) : Missed(fetched.status());
  if (!remote.result) return BothMissed(own, remote);
  Count("remote steps reused");
  SaveResult(store_, key.Digest(), *fetched);
  Remember(key, identity);
  return remote;
}

void Cache::SaveStep(const Key& key, const std::string& identity, const Words& outputs,
                     const ProcessResult& run) {
  Remember(key, identity);
  std::optional<Words> result = PackResult(outputs, run, style_);
  if (!result) return;
  if (shared_) shared_->SaveStep(key, *result);
  SaveResult(store_, key.Digest(), *std::move(result));
}

std::string Cache::WhatChanged(const Key& key, const std::string& identity) {
  const std::optional<Words> earlier = store_.Load(HashWords({"last key", identity}));
  return earlier ? key.DifferenceFrom(*earlier) : "it is new to the cache";
}

void Cache::Remember(const Key& key, const std::string& identity) {
  store_.Save(HashWords({"last key", identity}), key.ToRecord());
}

}  // namespace gpucc
