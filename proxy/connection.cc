#include "proxy/connection.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <random>
#include <thread>

#include "lib/support/paths.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "remote_execution.grpc.pb.h"

namespace gpucc::proxy {
namespace {

using namespace std::chrono_literals;

constexpr int kAttempts = 5;
constexpr Seconds kFirstPause = 100ms;
constexpr auto kWatchInterval = 100ms;
// A server that still answers others may take this many timeouts over one call, plus the time for
// its bytes.
constexpr double kTimeoutsForCall = 6;
constexpr double kLeastBytesPerSecond = 100e3;
constexpr int kMaxMessageBytes = 64 << 20;
constexpr size_t kMaxErrorLength = 300;
constexpr size_t kMaxPemBytes = 16 << 20;

std::chrono::system_clock::time_point DeadlineIn(double seconds) {
  return std::chrono::system_clock::now() +
         std::chrono::ceil<std::chrono::microseconds>(Seconds(seconds));
}

// Random, so that hundreds of steps do not all come back at once. The server may ask for longer.
Seconds PauseAfter(int attempt, const grpc::Status& failure, Seconds limit) {
  std::random_device random;
  Seconds pause = kFirstPause * (1 << attempt) * std::uniform_real_distribution(0.75, 1.25)(random);
  google::rpc::Status details;
  std::ignore = details.ParseFromString(failure.error_details());
  for (const google::protobuf::Any& detail : details.details()) {
    if (google::rpc::RetryInfo info; detail.UnpackTo(&info)) {
      const Seconds asked(static_cast<double>(info.retry_delay().seconds()) +
                          info.retry_delay().nanos() / 1e9);
      pause = std::max(pause, std::min(asked, limit));
    }
  }
  return pause;
}

StatusOr<std::string> ReadPem(const std::string& path) {
  return path.empty() ? "" : ReadTextFile(path, kMaxPemBytes);
}

}  // namespace

std::string NewUuid() {
  const std::string digits = RandomName() + RandomName();
  return Concat(digits.substr(0, 8), "-", digits.substr(8, 4), "-4", digits.substr(13, 3), "-8",
                digits.substr(17, 3), "-", digits.substr(20));
}

grpc::Status AsGrpcStatus(const google::rpc::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()), status.message(),
          status.SerializeAsString()};
}

bool IsTransient(absl::StatusCode code) {
  using enum absl::StatusCode;
  return llvm::is_contained(
      {kUnavailable, kResourceExhausted, kAborted, kInternal, kUnknown, kCancelled}, code);
}

StatusOr<std::shared_ptr<grpc::Channel>> Connection::MakeChannel(const ExecutorSettings& settings) {
  std::shared_ptr<grpc::ChannelCredentials> credentials = grpc::InsecureChannelCredentials();
  if (settings.uses_tls()) {
    grpc::SslCredentialsOptions tls;
    GPUCC_ASSIGN(tls.pem_root_certs, ReadPem(settings.ca));
    GPUCC_ASSIGN(tls.pem_cert_chain, ReadPem(settings.certificate));
    GPUCC_ASSIGN(tls.pem_private_key,
                 ReadPem(settings.key.empty() ? settings.certificate : settings.key));
    if (tls.pem_cert_chain.empty() != tls.pem_private_key.empty())
      return Error("remote-executor-cert and its key must be given together, and not be empty");
    credentials = grpc::SslCredentials(tls);
  } else if (!settings.ca.empty() || !settings.certificate.empty()) {
    return Error("certificates are set, but only grpcs:// uses TLS");
  }
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(kMaxMessageBytes);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);  // gRPC would keep a copy of all that is sent.
  return grpc::CreateCustomChannel(Concat("dns:///", StringRef(settings.url).split("://").second),
                                   credentials, arguments);
}

Connection::Connection(ExecutorSettings settings, std::shared_ptr<grpc::Channel> channel)
    : settings_(std::move(settings)), channel_(std::move(channel)) {
  for (const auto watch : {&Connection::CancelNeedlessCalls, &Connection::ProbeSilentServer}) {
    std::thread([this, watch] {
      while (true) {
        WaitForCalls();
        (this->*watch)();
      }
    }).detach();
  }
}

void Connection::WaitForCalls() {
  std::this_thread::sleep_for(kWatchInterval);
  std::unique_lock lock(mutex_);
  has_calls_.wait(lock, [&] { return !calls_.empty(); });
}

void Connection::CancelNeedlessCalls() {
  const bool is_silent = Silence().count() > settings_.timeout_seconds;
  const std::scoped_lock lock(mutex_);
  for (ActiveCall& call : calls_) {
    call.met_silence |= is_silent;
    if (is_silent || call.caller.IsGone()) call.context.TryCancel();
  }
}

// A server says nothing while a long step runs. gRPC's own keep-alive pings would show that it is
// still there, but most servers hang up on a client that sends them this often.
void Connection::ProbeSilentServer() {
  if (Silence().count() < settings_.timeout_seconds / 4) return;
  grpc::ClientContext context;
  AddHeaders({}, context);
  context.set_deadline(DeadlineIn(settings_.timeout_seconds));
  reapi::GetCapabilitiesRequest request;
  request.set_instance_name(settings_.instance);
  reapi::ServerCapabilities ignored;
  const grpc::StatusCode code =
      reapi::Capabilities::Stub(channel_).GetCapabilities(&context, request, &ignored).error_code();
  if (code != grpc::DEADLINE_EXCEEDED && code != grpc::UNAVAILABLE) NoteSignOfLife();
}

void Connection::AddHeaders(const Caller& caller, grpc::ClientContext& context) const {
  if (!settings_.token.empty()) context.AddMetadata("authorization", "Bearer " + settings_.token);
  for (const auto& [name, value] : settings_.headers) context.AddMetadata(name, value);
  reapi::RequestMetadata metadata;
  metadata.mutable_tool_details()->set_tool_name("gpucc");
  metadata.mutable_tool_details()->set_tool_version(GPUCC_VERSION);
  metadata.set_tool_invocation_id(invocation_id_);
  metadata.set_action_id(caller.action_id);
  metadata.set_action_mnemonic(caller.step);
  if (llvm::json::isUTF8(caller.source)) metadata.set_target_id(caller.source);
  context.AddMetadata("build.bazel.remote.execution.v2.requestmetadata-bin",
                      metadata.SerializeAsString());
}

Status Connection::ErrorOf(const grpc::Status& status) const {
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  std::string message = status.error_message();
  Words secrets = {settings_.token};
  for (const auto& [name, value] : settings_.headers)
    Append(secrets, {value, StringRef(value).rsplit(' ').second.str()});
  for (const std::string& secret : secrets) {
    if (!secret.empty()) message = ReplaceAll(message, secret, "...");
  }
  message.resize(std::min(message.size(), kMaxErrorLength));
  std::ranges::replace_if(message, std::not_fn(llvm::isPrint), ' ');
  return {code, Concat(absl::StatusCodeToString(code), message.empty() ? "" : ": ", message)};
}

Status Connection::Run(const Caller& caller, size_t bytes, Attempt attempt, int attempts) {
  for (int tried = 0;; ++tried) {
    if (caller.IsGone()) return absl::CancelledError("its caller is gone");
    std::unique_lock lock(mutex_);
    // The silence of a server that was asked nothing does not count.
    if (calls_.empty()) NoteSignOfLife();
    const auto call = calls_.emplace(calls_.end(), caller);
    AddHeaders(caller, call->context);
    if (bytes != kNoDeadline) {
      call->context.set_deadline(DeadlineIn(kTimeoutsForCall * settings_.timeout_seconds +
                                            static_cast<double>(bytes) / kLeastBytesPerSecond));
    }
    lock.unlock();
    has_calls_.notify_all();
    const grpc::Status status = attempt(call->context);
    lock.lock();
    const bool met_silence = call->met_silence;
    calls_.erase(call);
    lock.unlock();

    if (status.ok()) {
      NoteSignOfLife();
      return OkStatus();
    }
    if (met_silence) {
      return absl::DeadlineExceededError(
          Concat("it was silent for ", llvm::format("%g", settings_.timeout_seconds), " s"));
    }
    Status failure = ErrorOf(status);
    if (tried + 1 == attempts || !IsTransient(failure.code()) || caller.IsGone()) return failure;
    std::this_thread::sleep_for(PauseAfter(tried, status, Seconds(settings_.timeout_seconds)));
  }
}

Status Connection::Call(const Caller& caller, size_t bytes, Attempt attempt) {
  return Run(caller, bytes, attempt, kAttempts);
}

Status Connection::CallOnce(const Caller& caller, size_t bytes, Attempt attempt) {
  return Run(caller, bytes, attempt, 1);
}

StatusOr<reapi::ServerCapabilities> Connection::GetCapabilities() {
  reapi::GetCapabilitiesRequest request;
  request.set_instance_name(settings_.instance);
  reapi::ServerCapabilities capabilities;
  GPUCC_TRY(Call({}, 0, [&](grpc::ClientContext& context) {
    return reapi::Capabilities::Stub(channel_).GetCapabilities(&context, request, &capabilities);
  }));
  return capabilities;
}

}  // namespace gpucc::proxy
