#include "lib/cache/shared_results.h"

#include "lib/cache/entry.h"
#include "lib/cache/fingerprint.h"
#include "lib/cache/manifest.h"
#include "lib/support/hash.h"
#include "lib/support/record.h"

namespace gpucc {
namespace {

std::string ResultDigest(const std::string& manifest_digest, StringRef packed_fingerprint) {
  return HashWords({"result", manifest_digest, HashText(packed_fingerprint)});
}

}  // namespace

SharedResults::SharedResults(const RemoteOptions& options, Store& local, CountFunction count)
    : options_(options), store_(options, local, std::move(count)), tools_(local) {}

SharedResults::~SharedResults() {
  for (const std::future<Status>& upload : uploads_) upload.wait();
}

StatusOr<std::string> SharedResults::ManifestDigest(Key key) {
  const std::vector<Property> properties = key.properties();
  GPUCC_ASSIGN(const ReadSet chosen, options_.probe_compilers(properties));
  for (const std::string& tool : chosen.tools) key.AddTool(tool);
  for (const std::string& folder : chosen.search_dirs) key.Add({"include folder", folder});
  for (const auto& [label, path] : properties) {
    if (label != "source") continue;
    if (path == "-") return Error("the source is no file");
    GPUCC_ASSIGN(const std::string text, ReadFile(path));
    key.Add({"source text", HashText(text)});
  }
  return key.SharedDigest(tools_);
}

StatusOr<SharedCompile> SharedResults::FindCompile(const Key& key) {
  GPUCC_TRY(store_.CheckAllowed(RemoteStore::kRead));
  GPUCC_ASSIGN(const std::string digest, ManifestDigest(key));
  {
    const std::scoped_lock lock(mutex_);
    manifest_digests_[key.Digest()] = digest;
  }
  GPUCC_ASSIGN(const Words manifest, store_.Load(digest));
  Status difference;
  for (const std::string& packed : ArrayRef(manifest).take_front(kMaxFingerprints)) {
    StatusOr<Words> fingerprint =
        AdoptFingerprint(UnpackRecord(packed, kMaxRecordFields).value_or(Words{}), tools_);
    difference.Update(fingerprint.status());
    if (!fingerprint.ok()) continue;
    GPUCC_ASSIGN(Words result, store_.Load(ResultDigest(digest, packed)));
    return SharedCompile{*std::move(fingerprint), std::move(result)};
  }
  return difference.ok() ? Error("not there") : difference;
}

void SharedResults::SaveCompile(const Key& key, SharedCompile compile) {
  std::unique_lock lock(mutex_);
  const std::string digest = manifest_digests_[key.Digest()];
  lock.unlock();
  if (digest.empty()) return;
  Upload([this, digest, compile = std::move(compile)]() -> Status {
    GPUCC_ASSIGN(const Words fingerprint, ShareFingerprint(compile.fingerprint, tools_));
    const std::string packed = PackRecord(fingerprint);
    GPUCC_TRY(store_.Save(ResultDigest(digest, packed), compile.result));
    // Of two machines that do this at once, one's entry is lost: a later miss, and no worse.
    return store_.Save(digest, WithFirst(store_.Load(digest).value_or(Words{}), packed));
  });
}

StatusOr<Words> SharedResults::FindStep(const Key& key) {
  GPUCC_TRY(store_.CheckAllowed(RemoteStore::kRead));
  GPUCC_ASSIGN(const std::string digest, key.SharedDigest(tools_));
  return store_.Load(digest);
}

void SharedResults::SaveStep(const Key& key, Words result) {
  Upload([this, key, result = std::move(result)]() -> Status {
    GPUCC_ASSIGN(const std::string digest, key.SharedDigest(tools_));
    return store_.Save(digest, result);
  });
}

void SharedResults::Upload(std::function<Status()> work) {
  if (!store_.CheckAllowed(RemoteStore::kWrite).ok()) return;
  const std::scoped_lock lock(mutex_);
  // Deferred if no thread can be had.
  uploads_.push_back(std::async(std::launch::async | std::launch::deferred, std::move(work)));
}

}  // namespace gpucc
