#include "lib/cache/uploader.h"

#include <deque>
#include <future>
#include <list>
#include <set>

#include "lib/cache/entry.h"
#include "lib/cache/manifest.h"
#include "lib/cache/remote_backend.h"
#include "lib/cache/remote_health.h"
#include "lib/cache/upload_spool.h"
#include "lib/cache/uploader_lock.h"
#include "lib/support/daemon.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"
#include "lib/support/record.h"

namespace gpucc {
namespace {

// Each thread has a connection of its own, and opening one for TLS is costly. So threads are added
// one at a time, and only while batches are left waiting.
constexpr size_t kMaxThreads = 16;
constexpr std::chrono::milliseconds kThreadInterval(50);

// What a compile tells the uploader that it starts.
struct Orders {
  RemoteCacheSettings settings;
  std::string destination;
  std::string cache_folder;
  uint64_t cache_bytes = 0;
};

// The uploader works in another folder. A missing file keeps a name that its error can show.
std::string LastingPath(const std::string& path) {
  return path.empty() ? "" : AbsolutePath(RealPath(path));
}

std::string PackOrders(const Orders& orders) {
  const RemoteCacheSettings& remote = orders.settings;
  ExecutorSettings cluster = remote.cluster;
  for (std::string* path : {&cluster.ca, &cluster.certificate, &cluster.key})
    *path = LastingPath(*path);
  return PackRecord({remote.url, remote.credentials, remote.token, LastingPath(remote.ca),
                     LastingPath(remote.certificate), LastingPath(remote.key),
                     std::to_string(remote.timeout_seconds), orders.destination,
                     LastingPath(orders.cache_folder), std::to_string(orders.cache_bytes),
                     cluster.Pack()});
}

StatusOr<Orders> UnpackOrders(StringRef message) {
  const Words fields = UnpackRecord(message).value_or(Words{});
  Orders orders;
  RemoteCacheSettings& remote = orders.settings;
  std::string timeout;
  std::string cache_bytes;
  std::string cluster;
  const std::array targets = {
      &remote.url,          &remote.credentials, &remote.token, &remote.ca,
      &remote.certificate,  &remote.key,         &timeout,      &orders.destination,
      &orders.cache_folder, &cache_bytes,        &cluster};
  for (const auto [target, field] : llvm::zip(targets, fields)) *target = field;
  if (!llvm::to_float(timeout, remote.timeout_seconds) ||
      !llvm::to_integer(cache_bytes, orders.cache_bytes)) {
    return Error("the uploader's orders are incomplete");
  }
  GPUCC_ASSIGN(remote.cluster, ExecutorSettings::Unpack(cluster));
  remote.cache_dir = orders.cache_folder;
  return orders;
}

class Uploader {
 public:
  explicit Uploader(const Orders& orders)
      : orders_(orders),
        local_(orders.cache_folder, orders.cache_bytes),
        spool_(orders.cache_folder),
        health_(local_, orders.destination, orders.settings.url),
        backend_(MakeRemoteBackend(orders.settings)) {}

  // Returns when no batch waits and none is under way.
  void Drain() {
    std::list<std::future<void>> threads;
    while (true) {
      if (threads.size() < kMaxThreads && HasWaitingBatch()) {
        // Deferred if no thread can be had.
        threads.push_back(std::async(std::launch::async | std::launch::deferred, [this] {
          while (const std::optional<std::string> path = TakeBatch()) SendBatch(*path);
        }));
      }
      if (threads.empty()) return;
      if (threads.front().wait_for(kThreadInterval) == std::future_status::deferred)
        threads.front().wait();
      threads.remove_if([](const std::future<void>& thread) {
        return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
      });
    }
  }

  bool HasWaitingBatch() {
    const std::scoped_lock lock(mutex_);
    return Refill();
  }

 private:
  std::optional<std::string> TakeBatch() {
    const std::scoped_lock lock(mutex_);
    if (!Refill()) return std::nullopt;
    std::string path = std::move(waiting_.front());
    waiting_.pop_front();
    return path;
  }

  // Looks in the spool again if no batch is known to wait. False if none does.
  bool Refill() {
    if (!waiting_.empty()) return true;
    const Words paths = spool_.List(orders_.destination);
    for (const std::string& path : paths) {
      if (!seen_.contains(path)) waiting_.push_back(path);
    }
    seen_ = {paths.begin(), paths.end()};
    return !waiting_.empty();
  }

  // The file goes last: a compile that waits for that then finds the counters and the warning.
  void SendBatch(const std::string& path) {
    const UploadBatch batch = UploadSpool::Read(path);
    int64_t sent = 0;
    Status failure;
    for (const SpooledUpload& upload : batch) {
      if (!health_.MayUpload()) break;
      failure = upload.joins_list ? JoinList(upload) : backend_->Put(upload.key, upload.entry);
      if (!failure.ok()) break;
      ++sent;
    }
    if (!Exists(path)) return;  // The local cache may have been deleted, and is not to come back.
    const int64_t failed = failure.ok() || IsDropped(failure) ? 0 : 1;
    if (failed != 0) Report(failure);
    local_.Commit({{kUploadsCounter, sent},
                   {kRemoteErrorsCounter, failed},
                   {kDroppedCounter, std::ssize(batch) - sent - failed}});
    RemoveRegularFile(path);
  }

  // Of two machines that do this at once, one's item is lost: a later miss, and no worse. Two
  // threads of this process could also race, and take turns instead.
  Status JoinList(const SpooledUpload& upload) {
    const std::optional<Words> item = DecodeEntry(upload.key, upload.entry, kMaxRemoteRecordBytes);
    if (!item || item->size() != 1) return Refused(Error("it was damaged while it waited"));
    const std::scoped_lock lock(
        list_mutexes_[std::hash<std::string>()(upload.key) % list_mutexes_.size()]);
    const StatusOr<Words> list = backend_->LoadRecord(upload.key, kNeverCancelled);
    if (!list.ok() && !IsNotThere(list.status()) && !IsDamaged(list.status())) return list.status();
    const std::optional<std::string> entry = EncodeEntry(
        upload.key, WithFirst(list.value_or(Words{}), item->front()), kMaxRemoteRecordBytes);
    return entry ? backend_->Put(upload.key, *entry) : Refused(Error("it is too large"));
  }

  void Report(const Status& failure) {
    const auto trouble =
        IsRefused(failure) ? RemoteHealth::kRefusedOne : RemoteHealth::kCannotWrite;
    if (const std::optional<std::string> warning = health_.NoteFailure(trouble, failure))
      spool_.LeaveWarning(orders_.settings.url, trouble, *warning);
  }

  const Orders& orders_;
  Store local_;
  UploadSpool spool_;
  RemoteHealth health_;
  std::unique_ptr<RemoteBackend> backend_;
  std::array<std::mutex, 256> list_mutexes_;  // Chosen by the list's key.
  std::mutex mutex_;                          // For the next two.
  std::deque<std::string> waiting_;
  std::set<std::string> seen_;  // Waiting, under way, or impossible to remove.
};

}  // namespace

Status EnsureUploader(const RemoteCacheSettings& settings, const std::string& destination,
                      const Store& local) {
  GPUCC_ASSIGN(UploaderLock lock,
               UploaderLock::Open(UploadSpool(local.folder()).LockPath(), destination));
  GPUCC_ASSIGN(const bool is_needed, lock.TryToTake());
  if (!is_needed) return OkStatus();
  return StartDetached("/proc/self/exe", {{kUploaderName}},
                       PackOrders({settings, destination, local.folder(), local.max_bytes()}),
                       lock.file());
}

Status RunUploader() {
  GPUCC_ASSIGN(DaemonInput input, BecomeDaemon(kUploaderName));
  GPUCC_ASSIGN(const Orders orders, UnpackOrders(input.message));
  UploaderLock lock(std::move(input.file), orders.destination);
  Uploader uploader(orders);
  // A compile that adds a batch just before the release finds the lock taken, and starts no
  // uploader. So the spool is looked at once more after it.
  do {
    uploader.Drain();
    lock.Release();
  } while (uploader.HasWaitingBatch() && lock.TryToTake().value_or(false));
  return OkStatus();
}

}  // namespace gpucc
