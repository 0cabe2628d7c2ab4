#include "proxy/execution.h"

#include <thread>

#include "operations.grpc.pb.h"
#include "remote_execution.grpc.pb.h"

namespace gpucc::proxy {
namespace {

using namespace std::chrono_literals;
namespace longrunning = google::longrunning;

constexpr int kExecutions = 3;
constexpr auto kPauseBeforeWaiting = 200ms;
constexpr const char* kOneActionPayload = "gpucc/one-action";

Status OfOneAction(Status status) {
  status.SetPayload(kOneActionPayload, {});
  return status;
}

// The blobs that a failed precondition names, as "blobs/HASH/SIZE".
std::set<BlobId> MissingBlobs(const google::rpc::Status& status) {
  std::set<BlobId> missing;
  for (const google::protobuf::Any& detail : status.details()) {
    google::rpc::PreconditionFailure failure;
    if (!detail.UnpackTo(&failure)) continue;
    for (const auto& violation : failure.violations()) {
      const Words parts = Split(violation.subject(), "/");
      if (size_t size = 0; parts.size() >= 3 && llvm::to_integer(parts.back(), size))
        missing.insert({parts[parts.size() - 2], size});
    }
  }
  return missing;
}

// One operation, followed over as many streams as it takes.
class Operation {
 public:
  Operation(Connection& connection, const Caller& caller)
      : connection_(connection), caller_(caller) {}

  // What went wrong with the action itself is in the response's status.
  StatusOr<reapi::ExecuteResponse> Run(const reapi::ExecuteRequest& request) {
    Status status;
    while (status.ok() && !response_) {
      if (!name_.empty()) std::this_thread::sleep_for(kPauseBeforeWaiting);
      status = connection_.Call(
          caller_, Connection::kNoDeadline,
          [&](grpc::ClientContext& context) { return FollowStream(context, request); });
    }
    if (response_) return *std::move(response_);
    if (!name_.empty() && caller_.IsGone()) Cancel();
    return status;
  }

 private:
  // A stream that breaks after it has brought news is no failure: the next one goes on from there.
  grpc::Status FollowStream(grpc::ClientContext& context, const reapi::ExecuteRequest& request) {
    reapi::Execution::Stub stub(connection_.channel());
    reapi::WaitExecutionRequest wait;
    wait.set_name(name_);
    const auto reader =
        name_.empty() ? stub.Execute(&context, request) : stub.WaitExecution(&context, wait);
    bool has_news = false;
    for (longrunning::Operation update; !response_ && reader->Read(&update); has_news = true) {
      connection_.NoteSignOfLife();
      Note(update);
    }
    if (response_) context.TryCancel();
    grpc::Status status = reader->Finish();
    if (response_) return grpc::Status::OK;
    // Some servers report missing inputs, or an operation that they have lost, in this way.
    if (llvm::is_contained({grpc::FAILED_PRECONDITION, grpc::NOT_FOUND}, status.error_code())) {
      google::rpc::Status& reason = *response_.emplace().mutable_status();
      std::ignore = reason.ParseFromString(status.error_details());
      reason.set_code(status.error_code());
      reason.set_message(status.error_message());
      return grpc::Status::OK;
    }
    const bool is_transient = IsTransient(static_cast<absl::StatusCode>(status.error_code()));
    if (has_news && !name_.empty() && (status.ok() || is_transient) &&
        status.error_code() != grpc::CANCELLED)
      return grpc::Status::OK;
    return status.ok() ? grpc::Status(grpc::UNAVAILABLE, "it gave no result") : status;
  }

  void Note(const longrunning::Operation& update) {
    if (!update.name().empty()) name_ = update.name();
    if (update.done()) {
      if (update.response().UnpackTo(&response_.emplace())) return;
      google::rpc::Status& reason = *response_->mutable_status();
      reason = update.error();
      if (reason.code() == grpc::OK) reason.set_code(grpc::INTERNAL);
      return;
    }
    // A server that reports no stages may well be executing.
    reapi::ExecuteOperationMetadata metadata;
    std::ignore = update.metadata().UnpackTo(&metadata);
    const bool is_executing = metadata.stage() != reapi::ExecuteOperationMetadata::QUEUED &&
                              metadata.stage() != reapi::ExecuteOperationMetadata::CACHE_CHECK;
    if (std::exchange(is_executing_, is_executing) != is_executing)
      caller_.Notify({is_executing ? kExecuting : kQueued});
  }

  void Cancel() {
    longrunning::CancelOperationRequest request;
    request.set_name(name_);
    google::protobuf::Empty nothing;
    std::ignore = connection_.CallOnce({}, 0, [&](grpc::ClientContext& context) {
      return longrunning::Operations::Stub(connection_.channel())
          .CancelOperation(&context, request, &nothing);
    });
  }

  Connection& connection_;
  const Caller& caller_;
  std::string name_;
  bool is_executing_ = false;
  std::optional<reapi::ExecuteResponse> response_;
};

double SecondsOf(const google::protobuf::Timestamp& time) {
  return static_cast<double>(time.seconds()) + time.nanos() / 1e9;
}

StatusOr<RemoteResult> Fetch(Storage& storage, const Caller& caller,
                             const reapi::ExecuteResponse& response) {
  const reapi::ActionResult& done = response.result();
  const reapi::ActionResult::Metadata& metadata = done.execution_metadata();
  RemoteResult result{done.exit_code(), done.stdout_raw(), done.stderr_raw(), metadata.worker()};
  result.was_cached = response.cached_result();
  std::erase_if(result.worker, std::not_fn(llvm::isPrint));
  if (metadata.has_execution_start_timestamp()) {
    result.seconds = std::max(0.0, SecondsOf(metadata.execution_completed_timestamp()) -
                                       SecondsOf(metadata.execution_start_timestamp()));
  }
  std::multimap<BlobId, std::string*> wanted;
  if (result.out.empty()) wanted.emplace(BlobId::From(done.stdout_digest()), &result.out);
  if (result.err.empty()) wanted.emplace(BlobId::From(done.stderr_digest()), &result.err);
  for (const reapi::ActionResult::OutputFile& file : done.output_files()) {
    if (done.exit_code() == 0)
      wanted.emplace(BlobId::From(file.digest()), &result.outputs[file.path()]);
  }
  const auto ids = llvm::make_first_range(wanted);
  GPUCC_ASSIGN(auto found, storage.Download(caller, {ids.begin(), ids.end()}));
  for (const auto& [id, place] : wanted) *place = found[id];
  return result;
}

}  // namespace

bool ConcernsOneAction(const Status& status) {
  return status.GetPayload(kOneActionPayload).has_value() || absl::IsInvalidArgument(status);
}

StatusOr<Executed> Execute(Connection& connection, Storage& storage, const Caller& caller,
                           const PreparedAction& action) {
  reapi::ExecuteRequest request;
  request.set_instance_name(connection.settings().instance);
  action.id.CopyTo(request.mutable_action_digest());
  std::set<BlobId> missing;
  Status failure;
  for (int i = 0; i < kExecutions; ++i) {
    if (i > 0) caller.Notify({kQueued});
    GPUCC_TRY(storage.Upload(caller, action.blobs, missing));
    const Clock::time_point start = Clock::now();
    GPUCC_ASSIGN(const reapi::ExecuteResponse response, Operation(connection, caller).Run(request));
    if (response.status().code() != grpc::OK) {
      failure = connection.ErrorOf(AsGrpcStatus(response.status()));
      missing = MissingBlobs(response.status());
      if (IsTransient(failure.code()) || absl::IsFailedPrecondition(failure) ||
          absl::IsNotFound(failure))
        continue;
      break;
    }
    caller.Notify({kExecuting});  // The download is no wait for a worker.
    StatusOr<RemoteResult> result = Fetch(storage, caller, response);
    if (result.ok()) {
      const Seconds own(result->was_cached ? 0 : result->seconds);
      return Executed{*std::move(result), Clock::now() - start - own};
    }
    failure = result.status();
    if (!absl::IsNotFound(failure) && !absl::IsDataLoss(failure)) return failure;
    request.set_skip_cache_lookup(true);  // The cached result names a blob that is gone or wrong.
  }
  return OfOneAction(failure);
}

}  // namespace gpucc::proxy
