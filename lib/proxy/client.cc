#include "lib/proxy/client.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

#include "lib/support/daemon.h"
#include "lib/support/file_lock.h"
#include "lib/support/hash.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"

namespace gpucc::proxy {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto kTimeToStart = 20s;
constexpr int kPollMilliseconds = 100;
constexpr const char* kFaultPayload = "gpucc/proxy";

Status Fault(StringRef what) {
  Status status = Error(what);
  status.SetPayload(kFaultPayload, {});
  return status;
}

// The markers' names are digests of secrets, so only the user may list them.
std::string MarkerFolder(const std::string& cache_dir) {
  return Concat(cache_dir, "/proxies-", geteuid());
}

std::string ProgramPath() { return JoinPath(ParentPath(OwnExecutable()), kProgramName); }

// A proxy serves only those for whom it would do as one of their own: who see the same files and
// network, and the same version of each file that it has read.
std::string MarkerName(const ExecutorSettings& settings) {
  Words parts = {settings.Pack(), ReadFile("/proc/sys/kernel/random/boot_id").value_or("")};
  for (const char* kind : {"/proc/self/ns/mnt", "/proc/self/ns/net"})
    parts.push_back(std::to_string(StampOf(kind).value_or(FileStamp{}).inode));
  for (const std::string& path : {ProgramPath(), settings.ca, settings.certificate, settings.key})
    parts.push_back(StampOf(path).value_or(FileStamp{}).ToString());
  for (const char* name : {"grpc_proxy", "https_proxy", "http_proxy", "no_grpc_proxy", "no_proxy"})
    parts.push_back(GetEnv(name));
  return HashWords(parts);
}

StatusOr<Words> ResultOf(Words reply) {
  int code = 0;
  if (reply.size() < 3 || !llvm::to_integer(reply[1], code))
    return Fault(Concat(kProgramName, " is of another version"));
  if (code != 0) return Status(static_cast<absl::StatusCode>(code), reply[2]);
  reply.erase(reply.begin(), reply.begin() + 3);
  return reply;
}

}  // namespace

bool IsProxyFault(const Status& status) { return status.GetPayload(kFaultPayload).has_value(); }

Client::Client(ExecutorSettings settings, std::string cache_dir)
    : settings_(std::move(settings)), cache_dir_(std::move(cache_dir)) {
  // The proxy works in another folder.
  for (std::string* path : {&settings_.ca, &settings_.certificate, &settings_.key}) {
    if (!path->empty()) *path = AbsolutePath(RealPath(*path));
  }
}

StatusOr<Descriptor> Client::Open(const std::atomic<bool>& cancel) const {
  if (!IsExecutable(ProgramPath())) return Fault(Concat(kProgramName, " is not beside gpucc"));
  const std::string marker = JoinPath(MarkerFolder(cache_dir_), MarkerName(settings_));
  bool has_started_one = false;
  for (const auto deadline = Clock::now() + kTimeToStart; Clock::now() < deadline;) {
    if (cancel || WasInterrupted()) return absl::CancelledError("interrupted");
    if (Descriptor socket = Connect(ReadFile(marker).value_or("")); IsSameUser(socket.get()))
      return socket;
    if (const std::string why = WhyNothingMayStay(); !why.empty()) return Error(why);
    mkdir(ParentPath(marker).c_str(), 0700);
    if (const Descriptor lock(open(marker.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)); !lock) {
      return Fault("the cache cannot be written");
    } else if (TryLock(lock)) {
      if (std::exchange(has_started_one, true) ||
          !StartDetached(ProgramPath(), {{kProgramName}}, settings_.Pack(), lock).ok())
        break;
    }
    std::this_thread::sleep_for(10ms);
  }
  return Fault(Concat(kProgramName, " does not start"));
}

StatusOr<Words> Client::Ask(const Words& request, const std::atomic<bool>& cancel,
                            llvm::function_ref<void(StringRef notice)> heed) const {
  GPUCC_ASSIGN(const Descriptor socket, Open(cancel));
  Send(socket.get(), request);  // A failure shows when nothing comes back.
  while (!cancel && !WasInterrupted()) {
    if (pollfd input{socket.get(), POLLIN}; poll(&input, 1, kPollMilliseconds) <= 0) {
      if (heed) heed("");
      continue;
    }
    std::optional<Words> message = Receive(socket.get());
    if (!message) return Fault(Concat(kProgramName, " ended"));
    if (message->front() == kReply) return ResultOf(*std::move(message));
    if (message->front() == kWarning) Say("warning", message->back());
    if (heed) heed(message->front());
  }
  return absl::CancelledError("interrupted");
}

StatusOr<RemoteResult> Client::Execute(const RemoteCommand& command,
                                       const std::atomic<bool>& cancel,
                                       llvm::function_ref<void(StringRef notice)> heed) const {
  GPUCC_ASSIGN(Words reply, Ask(ConcatWords({{kExecute}, command.ToWords()}), cancel, heed));
  std::optional<RemoteResult> result = RemoteResult::FromWords(std::move(reply));
  if (!result) return Error("the proxy's reply is damaged");
  return *std::move(result);
}

void StopAll(const std::string& cache_dir) {
  for (const std::string& marker : PathsIn(MarkerFolder(cache_dir))) RemoveRegularFile(marker);
}

}  // namespace gpucc::proxy
