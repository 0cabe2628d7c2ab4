// gpucc-proxy speaks the Remote Execution API on behalf of gpucc.
//
// It is a program of its own because gRPC would triple gpucc's size and slow every start. Being
// resident, it also lets all of a build's compiles share one connection and one upload of each
// tool. lib/proxy/client.h tells how it is started and stopped.

#include <malloc.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "lib/support/daemon.h"
#include "lib/support/paths.h"
#include "proxy/service.h"

namespace gpucc::proxy {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kPollMilliseconds = 500;

std::atomic<int> requests_under_way = 0;

void Serve(Service& service, const Descriptor& socket) {
  if (std::optional<Words> request = Receive(socket.get())) {
    StatusOr<Words> result = service.Answer({socket.get()}, *std::move(request));
    Words reply = {kReply, std::to_string(result.status().raw_code()),
                   Message(result.status()).str()};
    if (result.ok()) std::ranges::move(*result, std::back_inserter(reply));
    Send(socket.get(), reply);
  }
}

void Accept(Service& service, const Descriptor& listener) {
  Descriptor socket(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
  if (!IsSameUser(socket.get())) return;
  ++requests_under_way;
  try {
    std::thread([&service, socket = std::move(socket)] {
      Serve(service, socket);
      if (--requests_under_way == 0) malloc_trim(0);
    }).detach();
  } catch (const std::system_error&) {
    --requests_under_way;  // The caller sees the connection end, and does the work itself.
  }
}

bool IsRemoved(const Descriptor& file) {
  struct stat info{};
  return fstat(file.get(), &info) != 0 || info.st_nlink == 0;
}

// Each waiting step has a thread and a connection.
void PrepareForManyRequests() {
  std::signal(SIGPIPE, SIG_IGN);
  mallopt(M_ARENA_MAX, 2);
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

Status Run() {
  GPUCC_ASSIGN(const DaemonInput input, BecomeDaemon(kProgramName));
  GPUCC_ASSIGN(const ExecutorSettings settings, ExecutorSettings::Unpack(input.message));
  PrepareForManyRequests();
  const Descriptor& marker = input.file;
  const std::string name = Concat(kProgramName, "-", RandomName());
  const Descriptor listener = Listen(name);
  if (!listener || ftruncate(marker.get(), 0) != 0 || !WriteAll(marker.get(), name))
    return Error("cannot listen");

  const std::unique_ptr<Service> service = MakeService(settings);
  // With a shorter life, it would forget a failure between two steps of one compile.
  const std::chrono::seconds idle_limit(std::max(settings.idle_seconds, 2U));
  for (auto last_use = Clock::now(); Clock::now() - last_use < idle_limit && !IsRemoved(marker);) {
    pollfd waiting{listener.get(), POLLIN};
    const bool has_caller = poll(&waiting, 1, kPollMilliseconds) > 0;
    if (has_caller) Accept(*service, listener);
    if (has_caller || requests_under_way > 0) last_use = Clock::now();
  }
  _exit(0);  // Other threads still use the service.
}

}  // namespace
}  // namespace gpucc::proxy

int main() {
  gpucc::Say("error", gpucc::Message(gpucc::proxy::Run()));
  return 1;
}
