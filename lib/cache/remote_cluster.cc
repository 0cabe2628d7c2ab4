// A remote cache in a cluster's action cache, reached through gpucc-proxy.
//
// The proxy itself warns of a cluster that fails, and leaves it alone for a while. So here every
// failure is a miss or a dropped upload, and nothing more.

#include "lib/cache/remote_backend.h"
#include "lib/proxy/client.h"
#include "lib/support/interrupt.h"

namespace gpucc {
namespace {

class ClusterBackend : public RemoteBackend {
 public:
  explicit ClusterBackend(const RemoteCacheSettings& settings)
      : client_(settings.cluster, settings.cache_dir) {}

  StatusOr<std::string> Get(const std::string& key, const std::atomic<bool>& cancel) override {
    StatusOr<Words> reply = client_.Ask({proxy::kGetEntry, key}, cancel);
    if (reply.ok() && reply->size() == 1) return std::move(reply->front());
    return absl::NotFoundError(reply.status().message());
  }

  Status Put(const std::string& key, StringRef entry) override {
    const StatusOr<Words> reply =
        client_.Ask({proxy::kPutEntry, key, entry.str()}, kNeverCancelled);
    return reply.ok() ? OkStatus() : Dropped();
  }

 private:
  proxy::Client client_;
};

}  // namespace

std::unique_ptr<RemoteBackend> MakeClusterBackend(const RemoteCacheSettings& settings) {
  return std::make_unique<ClusterBackend>(settings);
}

}  // namespace gpucc
