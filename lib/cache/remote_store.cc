#include "lib/cache/remote_store.h"

#include <chrono>
#include <thread>

#include "lib/cache/entry.h"
#include "lib/cache/remote_backend.h"
#include "lib/cache/uploader.h"
#include "lib/cache/uploader_lock.h"
#include "lib/support/abandonable.h"
#include "lib/support/interrupt.h"

namespace gpucc {
namespace {

using Clock = std::chrono::steady_clock;

// How long a compile waits for its uploads. With a quick server, its results are then there for
// others when it returns.
constexpr std::chrono::milliseconds kUploadWait(200);
constexpr std::chrono::milliseconds kPollInterval(2);
// The spool may take this part of the local cache's size, on top of it.
constexpr uint64_t kSpoolDivisor = 4;

}  // namespace

RemoteStore::RemoteStore(const RemoteCacheSettings& settings, Store& local, CountFunction count)
    : settings_(WithVariables(settings)),
      destination_(DestinationOf(settings_)),
      local_(local),
      count_(std::move(count)),
      health_(local, destination_, settings_.url),
      spool_(local.folder()),
      backend_(MakeRemoteBackend(settings_)) {}

RemoteStore::~RemoteStore() {
  Words batches;
  for (auto& spooled : spooled_) {
    if (std::optional<std::string> path = spooled.get()) batches.push_back(*std::move(path));
  }
  if (!batches.empty()) HandOver(batches);
  spool_.SayWarnings(settings_.url);
}

bool RemoteStore::MayUpload() {
  return !WasInterrupted() && !settings_.read_only && health_.MayUpload();
}

StatusOr<Words> RemoteStore::Load(const std::string& key, const std::atomic<bool>& cancel) {
  const auto is_cancelled = [&] { return cancel || WasInterrupted(); };
  Status cancelled = absl::CancelledError("it did not answer in time");
  if (WasInterrupted()) return Error("interrupted");
  GPUCC_TRY(health_.CheckReading());
  if (is_cancelled()) return cancelled;

  const Clock::time_point start = Clock::now();
  const auto record = std::make_shared<StatusOr<Words>>();
  const bool has_finished = RunAbandonably(
      [record, key, backend = backend_](const std::atomic<bool>& abandoned) {
        *record = backend->LoadRecord(key, abandoned);
      },
      is_cancelled);
  if (Clock::now() - start > kUploadWait) was_load_slow_ = true;
  if (!has_finished || WasInterrupted()) return cancelled;

  if (IsDamaged(record->status())) {
    count_(kRemoteErrorsCounter);  // No pause: the compile that follows will replace the entry.
  } else if (!record->ok() && !IsNotThere(record->status())) {
    Fail(RemoteHealth::kCannotRead, record->status());
  }
  return std::move(*record);
}

void RemoteStore::Send(std::vector<Upload> uploads) {
  if (!MayUpload()) return;
  const std::scoped_lock lock(mutex_);
  // Compressing takes a while, and the caller's next step need not wait for it. Deferred if no
  // thread can be had.
  spooled_.push_back(std::async(std::launch::async | std::launch::deferred,
                                [this, uploads = std::move(uploads)]() mutable {
                                  return Spool(std::exchange(uploads, {}));
                                }));
}

// Gives the path of the batch, unless all of it was dropped.
std::optional<std::string> RemoteStore::Spool(const std::vector<Upload>& uploads) {
  UploadBatch batch;
  if (MayUpload()) {
    for (const auto& [key, record, joins_list] : uploads) {
      std::optional<std::string> entry = EncodeEntry(key, record, kMaxRemoteRecordBytes);
      if (!entry) break;
      batch.push_back({key, *std::move(entry), joins_list});
    }
  }
  CountDropped(uploads.size() - batch.size());
  if (batch.empty()) return std::nullopt;

  std::call_once(expiry_, [&] { CountDropped(spool_.DropExpired()); });
  const StatusOr<std::optional<std::string>> path =
      spool_.Add(destination_, batch, local_.max_bytes() / kSpoolDivisor);
  if (path.ok() && path->has_value()) return *path;
  if (!path.ok()) Fail(RemoteHealth::kCannotWrite, path.status());
  CountDropped(batch.size());
  return std::nullopt;
}

void RemoteStore::HandOver(const Words& batches) {
  const Clock::time_point deadline = Clock::now() + kUploadWait;
  if (const Status started = EnsureUploader(settings_, destination_, local_); !started.ok())
    return Fail(RemoteHealth::kCannotWrite, started);
  if (was_load_slow_ || health_.IsSlow()) return;
  while (llvm::any_of(batches, Exists) && !WasInterrupted()) {
    if (Clock::now() > deadline) return health_.NoteSlow();
    std::this_thread::sleep_for(kPollInterval);
  }
}

void RemoteStore::Fail(RemoteHealth::Trouble trouble, const Status& reason) {
  count_(kRemoteErrorsCounter);
  if (const std::optional<std::string> warning = health_.NoteFailure(trouble, reason))
    Say("warning", *warning);
}

void RemoteStore::CountDropped(size_t uploads) {
  for (size_t i = 0; i < uploads; ++i) count_(kDroppedCounter);
}

void WaitForUploads(const std::string& cache_folder) {
  const UploadSpool spool(cache_folder);
  while (UploaderLock::IsAnyUploaderRunning(spool.LockPath()) && !WasInterrupted())
    std::this_thread::sleep_for(kPollInterval);
  spool.SayWarnings(std::nullopt);
}

}  // namespace gpucc
