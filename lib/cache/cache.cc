#include "lib/cache/cache.h"

#include "lib/action/builtin.h"
#include "lib/cache/patience.h"
#include "lib/cache/unused_macros.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// Where the key of the last compile is kept that differed from this one at most in its
// preprocessor options.
std::string NearKeyName(const Query& query) {
  const Key rest = query.key.WithoutPreprocessorOptions().Without(
      [](const Property& property) { return property.label == kUnusedMacroLabel; });
  return HashWords({"near key", rest.Digest(), query.output});
}

Query WithKey(Query query, Key key) {
  query.key = std::move(key);
  return query;
}

std::string LastKeyName(const Query& query) { return HashWords({"last key", query.identity}); }

}  // namespace

Cache::Cache(Options options)
    : options_(std::move(options)),
      store_(options_.folder, options_.max_bytes),
      tools_(store_),
      local_(store_) {
  if (options_.remote.url.empty()) return;
  shared_ = std::make_unique<SharedResults>(options_.remote, store_,
                                            [this](const std::string& name) { Count(name); });
  patience_ = std::make_unique<Patience>(options_.remote, store_, *shared_);
}

Cache::~Cache() {
  shared_.reset();
  if (!counts_.empty()) store_.Commit(counts_);
}

void Cache::Count(const std::string& counter, int64_t amount) {
  const std::scoped_lock lock(mutex_);
  counts_[counter] += amount;
}

Status Cache::Complete(Key& key, const Words& tools) {
  for (const std::string& path : key.Values("source")) {
    GPUCC_ASSIGN(const std::string text,
                 path == "-" ? Error("the source is no file") : ReadFile(path));
    key.Add({Concat(kSourceLabel, path), HashText(text)});
  }
  GPUCC_ASSIGN(const std::string own_hash, tools_.OfGpucc());
  key.Add({Concat(kToolLabel, "gpucc"), own_hash});
  for (const std::string& path : tools) {
    GPUCC_ASSIGN(const std::string hash, tools_.Of(path));
    key.Add({Concat(kToolLabel, FileName(path)), hash});
  }
  return OkStatus();
}

StatusOr<Key> Cache::CompileKey(const std::vector<Property>& properties, const Words& tools) {
  Key key(Key::kFindsHeaders, options_.base_dir);
  for (const Property& property : properties) key.Add(property);
  GPUCC_TRY(Complete(key, tools));
  return key;
}

StatusOr<Key> Cache::ActionKey(const Action& action, const std::string& scratch) {
  Key key(action.read_set.empty() ? Key::kReadsInputs : Key::kFindsHeaders, options_.base_dir);
  Words tools = action.tools;
  // A tool counts by its name and contents, wherever it is installed.
  Action portable = RelativeTo(action, scratch);
  for (std::string& tool : portable.tools) tool = FileName(tool);
  if (Builtin::For(action.command.argv) == nullptr) {
    tools.push_back(action.command.argv[0]);
    portable.command.argv[0] = FileName(tools.back());
  }
  for (const Property& property : PropertiesOf(portable)) key.Add(property);
  Words inputs = action.inputs;
  if (IsRegularFile(action.command.stdin_path)) inputs.push_back(action.command.stdin_path);
  for (const std::string& path : inputs) {
    GPUCC_ASSIGN(const auto file, MapFile(path));
    if (IsReadSet(file->getBuffer())) {
      // It names the programs that only a probe could find, such as a compiler's assembler.
      GPUCC_ASSIGN(const ReadSet probed, LoadReadSets(path));
      Append(tools, probed.tools);
    } else {
      key.Add({"input " + ReplaceAll(path, scratch + "/", ""), HashText(file->getBuffer())});
    }
  }
  GPUCC_TRY(Complete(key, tools));
  return key;
}

Lookup Cache::Unpack(Words record) const {
  std::variant<CachedResult, Miss> unpacked =
      UnpackResult(std::move(record), options_.message_style);
  if (const Miss* miss = std::get_if<Miss>(&unpacked)) return {.miss = *miss};
  return {std::get<CachedResult>(std::move(unpacked))};
}

Lookup Cache::FindIn(ResultSource& source, const Query& query, const std::atomic<bool>& cancel) {
  const ResultSource::Checker check = [&](Words& fingerprint) {
    return CheckFingerprint(fingerprint, tools_, query.output_spellings);
  };
  // A result that was found elsewhere will be here next time.
  const auto take = [&](const Key& key, StoredCompile& compile) {
    if (&source != &local_) SaveLocally(WithKey(query, key), compile);
    return Unpack(std::move(compile.result));
  };
  std::variant<StoredCompile, Miss> found = source.FindCompile(query.key.Digest(), check, cancel);
  if (auto* compile = std::get_if<StoredCompile>(&found)) return take(query.key, *compile);
  Lookup lookup{.miss = std::get<Miss>(found)};
  if (query.output.empty()) return lookup;

  const Key earlier = Key::FromRecord(source.FindKey(NearKeyName(query), cancel));
  if (earlier.properties().empty() || earlier.properties() == query.key.properties()) return lookup;
  const std::optional<Key> loose = WithUnusedMacros(query.key, earlier.Values(kUnusedMacroLabel));
  const bool fits = loose && loose->properties() == earlier.properties();
  const int64_t checked = FileClockNow();
  found = source.FindCompile(earlier.Digest(), check, cancel);
  auto* compile = std::get_if<StoredCompile>(&found);
  if (compile == nullptr) return fits ? Lookup{.miss = std::get<Miss>(found)} : lookup;
  if (fits) return take(earlier, *compile);
  if (std::optional<CachedResult> result = Unpack(compile->result).result) {
    lookup.near = {earlier.Values(kPreprocessorOptionLabel), *std::move(result), checked,
                   MacrosToRuleOut(earlier, query.key, FilesIn(compile->fingerprint)), *compile};
  }
  return lookup;
}

Lookup Cache::AdoptWithUnusedMacros(const Query& query, NearResult near) {
  std::optional<Key> key = WithUnusedMacros(query.key, near.macros);
  // The second check shows that the files stayed the same while the preprocessor read them.
  if (!key || CheckFingerprint(near.stored.fingerprint, tools_, query.output_spellings).change)
    return {};
  SaveEverywhere(WithKey(query, *std::move(key)), near.stored);
  return {std::move(near.result)};
}

Lookup Cache::AskRemote(Lookup own, RemoteSearch search) {
  own.late = std::make_shared<LateAnswer>([search = std::move(search)](const auto& cancel) {
    Lookup lookup = search(cancel);
    lookup.is_remote = true;
    return lookup;
  });
  const Lookup* remote = patience_->WaitFor(*own.late);
  if (remote != nullptr && remote->result) return *remote;
  own.miss.detail +=
      "; remote cache: " + (remote != nullptr ? remote->miss.detail : "no answer yet");
  if (remote != nullptr && !own.near) own.near = remote->near;
  if (remote != nullptr) own.late.reset();
  return own;
}

Lookup Cache::FindCompile(const Query& query) {
  Lookup own = FindIn(local_, query, kNeverCancelled);
  if (own.result) return own;
  if (own.miss.cause.empty()) own.miss = WhatChanged(query);
  if (!shared_ || query.is_local) return own;
  return AskRemote(std::move(own),
                   [this, query](const auto& cancel) { return FindIn(*shared_, query, cancel); });
}

void Cache::SaveCompile(const Query& query, Words fingerprint, const FinishedRun& run) {
  std::optional<Words> result = PackResult(run, options_.message_style);
  if (!result || !HashTools(fingerprint, tools_).ok() || !tools_.CheckUnchanged().ok()) return;
  SaveEverywhere(query, {std::move(fingerprint), *std::move(result)});
}

void Cache::SaveEverywhere(const Query& query, const StoredCompile& compile) {
  SaveLocally(query, compile);
  if (!shared_ || query.is_local) return;
  shared_->SaveCompile(query.key.Digest(), compile);
  if (!query.output.empty()) shared_->Save(NearKeyName(query), query.key.ToRecord());
}

void Cache::SaveLocally(const Query& query, const StoredCompile& compile) {
  local_.SaveCompile(query.key.Digest(), compile);
  if (!query.output.empty()) store_.Save(NearKeyName(query), query.key.ToRecord());
  Remember(query);
}

// A cluster keeps the results of the steps that it runs by itself.
bool Cache::SharesStep(const Query& query) const {
  return shared_ && !query.is_local && !options_.remote.is_cluster();
}

Lookup Cache::FindStep(const Query& query) {
  const std::string digest = query.key.Digest();
  std::optional<Words> record = LoadResult(store_, digest);
  Lookup own = record ? Unpack(*std::move(record)) : Lookup{.miss = WhatChanged(query)};
  if (own.result || !SharesStep(query)) return own;
  return AskRemote(std::move(own), [this, query, digest](const auto& cancel) -> Lookup {
    const StatusOr<Words> fetched = shared_->Load(digest, cancel);
    if (!fetched.ok()) return {.miss = {.detail = Message(fetched.status()).str()}};
    SaveResult(store_, digest, *fetched);
    Remember(query);
    return Unpack(*fetched);
  });
}

void Cache::SaveStep(const Query& query, const FinishedRun& run) {
  Remember(query);
  std::optional<Words> result = PackResult(run, options_.message_style);
  if (!result || !tools_.CheckUnchanged().ok()) return;
  if (SharesStep(query)) shared_->Save(query.key.Digest(), *result);
  SaveResult(store_, query.key.Digest(), *std::move(result));
}

Miss Cache::WhatChanged(const Query& query) {
  const std::optional<Words> earlier = store_.Load(LastKeyName(query));
  return earlier ? query.key.DifferenceFrom(Key::FromRecord(*earlier)) : NewToCache();
}

void Cache::Remember(const Query& query) { store_.Save(LastKeyName(query), query.key.ToRecord()); }

}  // namespace gpucc
