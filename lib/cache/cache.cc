#include "lib/cache/cache.h"

#include "lib/cache/directive_scan.h"
#include "lib/cache/fingerprint.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"

namespace gpucc {
namespace {

// Enough for a few branches, and few enough that a miss stays quick.
constexpr size_t kMaxFingerprints = 8;

std::string ResultDigest(const std::string& fingerprint_digest) {
  return HashWords({"result", fingerprint_digest});
}

}  // namespace

Cache::Cache(Options options)
    : options_(std::move(options)), store_(options_.folder, options_.max_bytes) {}

Cache::~Cache() {
  if (!counts_.empty()) store_.Commit(counts_);
}

void Cache::Count(const std::string& counter) {
  const std::scoped_lock lock(mutex_);
  ++counts_[counter];
}

Key Cache::CompileKey(const std::vector<Fact>& facts) const {
  Key key("compile", options_.base_dir);
  for (const Fact& fact : facts) key.Add(fact);
  return key;
}

Lookup Cache::FindCompile(const Key& key, const std::string& identity) {
  std::string why_not;
  for (const std::string& digest : store_.Load(key.Digest()).value_or(Words{})) {
    const std::optional<Words> fingerprint = store_.Load(digest);
    if (!fingerprint) continue;
    std::string change = CheckFingerprint(*fingerprint);
    if (change.empty()) {
      if (!why_not.empty()) PutFirstInManifest(key, digest);
      return LoadResult(ResultDigest(digest));
    }
    if (why_not.empty()) why_not = std::move(change);
  }
  return {.why_not = why_not.empty() ? WhatChanged(key, identity) : why_not};
}

void Cache::SaveCompile(const Key& key, const std::string& identity, const Words& fingerprint,
                        const Words& outputs, const std::string& messages) {
  const std::string digest = HashWords({key.Digest(), HashWords(fingerprint)});
  SaveResult(ResultDigest(digest), outputs, messages);
  store_.Save(digest, fingerprint);
  PutFirstInManifest(key, digest);
  Remember(key, identity);
}

// Of two processes that do this at once, one's entry is lost: a later miss, and no worse.
void Cache::PutFirstInManifest(const Key& key, const std::string& digest) {
  Words manifest = store_.Load(key.Digest()).value_or(Words{});
  std::erase(manifest, digest);
  manifest.insert(manifest.begin(), digest);
  manifest.resize(std::min(manifest.size(), kMaxFingerprints));
  store_.Save(key.Digest(), manifest);
}

StatusOr<Key> Cache::StepKey(const Plan& plan, const Step& step) const {
  const auto lasting = [&](StringRef word) { return ReplaceAll(word, plan.scratch + "/", ""); };
  Key key("step", options_.base_dir);
  key.AddTool(step.command.argv[0]);
  for (const std::string& tool : step.tools) key.AddTool(tool);
  for (const std::string& word : step.command.argv) key.Add({"option", lasting(word)});
  for (const Fact& fact : step.facts) key.Add(fact);
  for (const std::string& path : step.inputs) {
    GPUCC_ASSIGN(const auto file, MapFile(path));
    if (step.assembles && AssemblerReadsFiles(file->getBuffer())) {
      return Error("its assembly code reads other files");
    }
    key.Add({"input " + lasting(path), HashText(file->getBuffer())});
  }
  return key;
}

Lookup Cache::FindStep(const Key& key, const Plan& plan, const Step& step) {
  Lookup lookup = LoadResult(key.Digest());
  if (!lookup.result) lookup.why_not = WhatChanged(key, plan.identity + step.Title());
  return lookup;
}

void Cache::SaveStep(const Key& key, const Plan& plan, const Step& step,
                     const std::string& messages) {
  if (messages.empty() || !step.messages_quote_sources)
    SaveResult(key.Digest(), step.outputs, messages);
  Remember(key, plan.identity + step.Title());
}

// The record is the messages, whether they are coloured, a '1' or '0' for each output that does or
// does not exist, and the outputs.
Lookup Cache::LoadResult(const std::string& digest) {
  std::optional<Words> record = store_.Load(digest);
  if (!record || record->size() < 3 || record->size() != 3 + (*record)[2].size()) {
    return {.why_not = "its result is no longer in the cache"};
  }
  CachedResult result{(*record)[0]};
  if (!result.messages.empty() && ((*record)[1] == "coloured") != options_.coloured) {
    return {.why_not = "its messages were made for another kind of terminal"};
  }
  for (const auto& [i, exists] : llvm::enumerate((*record)[2])) {
    result.files.push_back(exists == '1' ? std::optional(std::move((*record)[3 + i]))
                                         : std::nullopt);
  }
  return {std::move(result)};
}

void Cache::SaveResult(const std::string& digest, const Words& outputs,
                       const std::string& messages) {
  Words record = {messages, options_.coloured ? "coloured" : "plain", ""};
  for (const std::string& path : outputs) {
    const bool exists = Exists(path);
    StatusOr<std::string> bytes = exists ? ReadFile(path) : "";
    if (!bytes.ok()) return;
    record[2] += exists ? '1' : '0';
    record.push_back(*std::move(bytes));
  }
  store_.Save(digest, record);
}

std::string Cache::WhatChanged(const Key& key, const std::string& identity) {
  const std::optional<Words> earlier = store_.Load(HashWords({"last key", identity}));
  return earlier ? key.DifferenceFrom(*earlier) : "it is new to the cache";
}

void Cache::Remember(const Key& key, const std::string& identity) {
  store_.Save(HashWords({"last key", identity}), key.ToRecord());
}

Status Restore(const CachedResult& result, const Words& outputs) {
  if (result.files.size() != outputs.size()) return Error("its result has other outputs");
  // In reverse, so that the main output comes last.
  for (const auto& [path, bytes] : llvm::zip(llvm::reverse(outputs), llvm::reverse(result.files))) {
    if (bytes) GPUCC_TRY(WriteFileAtomically(path, *bytes));
  }
  return OkStatus();
}

}  // namespace gpucc
