// The gRPC channel to the cluster, and the rules for every call on it: headers, deadlines, retries
// and cancellation.
#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>

#include "lib/options/executor_settings.h"
#include "proxy/caller.h"
#include "remote_execution.pb.h"

namespace gpucc::proxy {

namespace reapi = build::bazel::remote::execution::v2;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// A random UUID.
std::string NewUuid();

grpc::Status AsGrpcStatus(const google::rpc::Status& status);

// Whether a call that failed so may succeed if it is simply made again.
bool IsTransient(absl::StatusCode code);

// Safe to use from several threads. It starts threads of its own, and is never destroyed.
class Connection {
 public:
  // Fails if a file for TLS cannot be read. Does not connect yet.
  static StatusOr<std::shared_ptr<grpc::Channel>> MakeChannel(const ExecutorSettings& settings);
  Connection(ExecutorSettings settings, std::shared_ptr<grpc::Channel> channel);

  const ExecutorSettings& settings() const { return settings_; }
  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }

  // Makes a call, and makes it again after a growing pause if it fails in a passing way. The
  // deadline allows for moving `bytes`. A call also ends when its caller is gone, and when the
  // server has been silent for the timeout.
  using Attempt = llvm::function_ref<grpc::Status(grpc::ClientContext&)>;
  static constexpr size_t kNoDeadline = SIZE_MAX;
  Status Call(const Caller& caller, size_t bytes, Attempt attempt);
  // The same without a second attempt.
  Status CallOnce(const Caller& caller, size_t bytes, Attempt attempt);

  StatusOr<reapi::ServerCapabilities> GetCapabilities();

  // To be called for each message of a stream.
  void NoteSignOfLife() { last_sign_of_life_ = Clock::now(); }

  // The server's words, on one line and without any secret that it may have echoed.
  Status ErrorOf(const grpc::Status& status) const;

 private:
  struct ActiveCall {
    const Caller& caller;
    grpc::ClientContext context;
    bool met_silence = false;
  };

  Status Run(const Caller& caller, size_t bytes, Attempt attempt, int attempts);
  void AddHeaders(const Caller& caller, grpc::ClientContext& context) const;
  void WaitForCalls();
  void CancelNeedlessCalls();
  void ProbeSilentServer();
  Seconds Silence() const { return Clock::now() - last_sign_of_life_.load(); }

  const ExecutorSettings settings_;
  const std::shared_ptr<grpc::Channel> channel_;
  const std::string invocation_id_ = NewUuid();
  std::atomic<Clock::time_point> last_sign_of_life_;
  std::mutex mutex_;
  std::condition_variable has_calls_;
  std::list<ActiveCall> calls_;
};

}  // namespace gpucc::proxy
