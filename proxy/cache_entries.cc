#include "proxy/cache_entries.h"

#include "proxy/actions.h"
#include "remote_execution.grpc.pb.h"

namespace gpucc::proxy {
namespace {

constexpr const char* kEntryName = "gpucc-entry";

StatusOr<PreparedAction> ActionFor(const std::string& key) {
  FileHasher unused;
  return PrepareAction({.argv = {kEntryName, key}, .outputs = {kEntryName}}, {},
                       /*is_old_server=*/false, unused);
}

}  // namespace

StatusOr<std::string> GetEntry(Connection& connection, Storage& storage, const Caller& caller,
                               const std::string& key) {
  GPUCC_ASSIGN(const PreparedAction action, ActionFor(key));
  reapi::GetActionResultRequest request;
  request.set_instance_name(connection.settings().instance);
  action.id.CopyTo(request.mutable_action_digest());
  reapi::ActionResult result;
  const Status status = connection.Call(caller, 0, [&](grpc::ClientContext& context) {
    return reapi::ActionCache::Stub(connection.channel())
        .GetActionResult(&context, request, &result);
  });
  if (absl::IsNotFound(status) || (status.ok() && result.output_files_size() != 1))
    return absl::NotFoundError("not there");
  GPUCC_TRY(status);
  const BlobId id = BlobId::From(result.output_files(0).digest());
  GPUCC_ASSIGN(auto found, storage.Download(caller, {id}));
  return std::move(found[id]);
}

Status PutEntry(Connection& connection, Storage& storage, const Caller& caller,
                const std::string& key, std::string entry) {
  GPUCC_ASSIGN(PreparedAction action, ActionFor(key));
  reapi::UpdateActionResultRequest request;
  request.set_instance_name(connection.settings().instance);
  action.id.CopyTo(request.mutable_action_digest());
  reapi::ActionResult::OutputFile& file = *request.mutable_action_result()->add_output_files();
  file.set_path(kEntryName);
  action.blobs.Add(std::move(entry)).CopyTo(file.mutable_digest());
  GPUCC_TRY(storage.Upload(caller, action.blobs));
  reapi::ActionResult stored;
  return connection.Call(caller, 0, [&](grpc::ClientContext& context) {
    return reapi::ActionCache::Stub(connection.channel())
        .UpdateActionResult(&context, request, &stored);
  });
}

}  // namespace gpucc::proxy
