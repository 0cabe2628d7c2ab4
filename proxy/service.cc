#include "proxy/service.h"

#include "proxy/cache_entries.h"
#include "proxy/execution.h"

namespace gpucc::proxy {
namespace {

using namespace std::chrono_literals;

// How long a failure keeps steps here, a stall makes them prefer free cores, and any trouble keeps
// the next one from being reported.
constexpr auto kMemory = 60s;
// A step that is expected to take longer than this is always sent. That keeps the measure of the
// overhead up to date.
constexpr Seconds kMaxOverhead = 500ms;

Status CheckSuitable(const reapi::ServerCapabilities& server) {
  if (!server.execution_capabilities().exec_enabled())
    return Error("it does not execute actions; check remote-instance");
  if (!llvm::is_contained(server.cache_capabilities().digest_functions(), reapi::SHA256))
    return Error("it does not take SHA-256 digests");
  if (server.low_api_version().major() > 2)
    return Error("it no longer speaks version 2 of the API");
  return OkStatus();
}

class ClusterService : public Service {
 public:
  explicit ClusterService(ExecutorSettings settings) : settings_(std::move(settings)) {}

  StatusOr<Words> Answer(Caller caller, Words request) override {
    const std::string kind = request[0];
    request.erase(request.begin());
    if (kind == kDescribe) return Describe();
    if (kind == kExecute) {
      if (const auto command = RemoteCommand::FromWords(request)) return Run(caller, *command);
    }
    if (kind == kGetEntry && request.size() == 1) {
      GPUCC_TRY(Prepare());
      GPUCC_ASSIGN(std::string entry, GetEntry(*connection_, *storage_, caller, request[0]));
      request[0] = std::move(entry);
      return request;
    }
    if (kind == kPutEntry && request.size() == 2) return Put(caller, request);
    if (kind == kNoteFailure && request.size() == 1) {
      Warn(caller, Concat("a step that the cluster ", settings_.url,
                          " cannot run runs here: ", request[0]));
      return Words{};
    }
    if (kind == kNoteStall) {
      if (!IsRecent(last_stall_)) last_stall_ = Clock::now();
      Warn(caller, Concat("the cluster ", settings_.url,
                          " keeps steps waiting, so free cores here take them"));
      return Words{};
    }
    return Error(Concat(kProgramName, " is of another version"));
  }

 private:
  using Moment = std::atomic<Clock::time_point>;
  static constexpr Clock::time_point kLongAgo = Clock::time_point() - 2 * kMemory;
  static bool IsRecent(Clock::time_point moment) { return Clock::now() - moment < kMemory; }

  void Warn(const Caller& caller, const std::string& text) {
    if (!caller.IsGone() && !IsRecent(last_trouble_.exchange(Clock::now())))
      caller.Notify({kWarning, text});
  }

  Status Connect() {
    if (!connection_) {
      GPUCC_ASSIGN(auto channel, Connection::MakeChannel(settings_));
      connection_ = std::make_unique<Connection>(settings_, std::move(channel));
    }
    GPUCC_ASSIGN(const reapi::ServerCapabilities server, connection_->GetCapabilities());
    GPUCC_TRY(CheckSuitable(server));
    if (storage_) return OkStatus();
    version_ = server.high_api_version();
    storage_ = std::make_unique<Storage>(*connection_, server.cache_capabilities());
    return OkStatus();
  }

  void Pause(const Status& reason) {
    pause_reason_ = reason;
    last_pause_ = Clock::now();
  }

  // Fails, saying why, while the cluster is left alone. After that, one caller tries it for all.
  Status Prepare(bool ignores_pause = false) {
    const std::scoped_lock lock(mutex_);
    if (ignores_pause || !IsRecent(last_pause_)) {
      if (storage_ && pause_reason_.ok() && !ignores_pause) return OkStatus();
      Pause(Connect());
      if (pause_reason_.ok()) last_pause_ = kLongAgo;
    }
    return pause_reason_;
  }

  StatusOr<Words> Describe() {
    GPUCC_TRY(Prepare(/*ignores_pause=*/true));
    return Words{Concat("API ", version_.major(), ".", version_.minor()),
                 storage_->compresses() ? "zstd" : "no compression"};
  }

  // Many clusters let only their workers write results, which is no fault.
  StatusOr<Words> Put(const Caller& caller, Words& request) {
    GPUCC_TRY(Prepare());
    if (is_read_only_) return Error("its cache is read-only");
    Status status = PutEntry(*connection_, *storage_, caller, request[0], std::move(request[1]));
    if (absl::IsPermissionDenied(status) || absl::IsUnimplemented(status)) is_read_only_ = true;
    GPUCC_TRY(status);
    return Words{};
  }

  Status Unusable(const Caller& caller, const Status& reason) {
    Warn(caller, Concat("not using the cluster ", settings_.url, " for ", kMemory.count(),
                        " seconds: ", Message(reason)));
    return Error("the cluster is out of use", {Message(reason).str()});
  }

  StatusOr<Words> Run(Caller& caller, const RemoteCommand& command) {
    if (IsRecent(last_stall_)) caller.Notify({kBusy});
    if (const Status status = Prepare(); !status.ok()) return Unusable(caller, status);
    if (has_overhead_ && command.expected_seconds < overhead_.load().count())
      return Error("that is quicker");
    const bool is_old_server = version_.major() == 2 && version_.minor() == 0;
    GPUCC_ASSIGN(const PreparedAction action,
                 PrepareAction(command, settings_.platform, is_old_server, hasher_));
    caller = {caller.socket, command.name, command.source, action.id.sha256};

    StatusOr<Executed> executed = Execute(*connection_, *storage_, caller, action);
    if (executed.ok()) {
      // The least, since the others include waits for a worker, when a local core is no freer.
      if (!executed->result.was_cached) {
        overhead_ = std::min(overhead_.load(), executed->overhead);
        has_overhead_ = true;
      }
      return std::move(executed->result).ToWords();
    }
    const Status& failure = executed.status();
    if (caller.IsGone() || IsLocalFailure(failure)) return failure;
    if (ConcernsOneAction(failure)) {
      Warn(caller, Concat("a step that the cluster ", settings_.url,
                          " cannot run runs here: ", Message(failure)));
      return Error("the cluster failed to run it", {Message(failure).str()});
    }
    if (const std::scoped_lock lock(mutex_); !IsRecent(last_pause_)) Pause(failure);
    return Unusable(caller, failure);
  }

  const ExecutorSettings settings_;
  FileHasher hasher_;
  Moment last_trouble_ = kLongAgo;
  Moment last_stall_ = kLongAgo;
  std::atomic<Seconds> overhead_ = kMaxOverhead;
  std::atomic<bool> has_overhead_ = false;
  std::atomic<bool> is_read_only_ = false;

  std::mutex mutex_;  // For the rest. The last three do not change once they are set.
  Clock::time_point last_pause_ = kLongAgo;
  Status pause_reason_;
  std::unique_ptr<Connection> connection_;
  std::unique_ptr<Storage> storage_;
  reapi::ServerCapabilities::Version version_;
};

}  // namespace

std::unique_ptr<Service> MakeService(const ExecutorSettings& settings) {
  return std::make_unique<ClusterService>(settings);
}

}  // namespace gpucc::proxy
