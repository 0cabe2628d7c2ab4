#include "lib/warm/worker.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>

#include "lib/support/daemon.h"
#include "lib/support/interrupt.h"

// The library is part of gpucc's own file, so that gpucc stays one file to copy.
asm(".pushsection .rodata\n"
    "gpucc_preload_start: .incbin \"" GPUCC_PRELOAD_LIBRARY
    "\"\n"
    "gpucc_preload_end:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char gpucc_preload_start[], gpucc_preload_end[];

namespace gpucc::warm {
namespace {

constexpr int kMillisecondsBetweenChecks = 20;
// For a fork, which a stopped process would never get to.
constexpr int kMillisecondsToStart = 10'000;
constexpr int kMillisecondsToEnd = 1000;

Status Lost() { return Error("the front end's process was lost"); }

StatusOr<std::string> Contents(const Descriptor& file) {
  return ReadFile(Concat("/proc/self/fd/", file.get()));
}

}  // namespace

StatusOr<Descriptor> LaunchFrontEnd(Command command) {
  std::array<int, 2> ends{-1, -1};
  socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data());
  Descriptor own(ends[0]);
  command.environment["LD_PRELOAD"] = "/proc/self/fd/0";
  const StringRef library(gpucc_preload_start, gpucc_preload_end - gpucc_preload_start);
  const Status status = StartDetached(command.argv[0], command, library, Descriptor(ends[1]));
  if (!status.ok()) return Error("the front end cannot be steered", {Message(status).str()});
  return own;
}

Status Worker::Start(const std::string& folder) {
  out_ = Descriptor(memfd_create("stdout", MFD_CLOEXEC));
  err_ = Descriptor(memfd_create("stderr", MFD_CLOEXEC));
  const Descriptor own_folder(open(folder.c_str(), O_PATH | O_CLOEXEC));
  const Descriptor working_folder(open(".", O_PATH | O_CLOEXEC));
  const StartFiles files = {own_folder.get(), working_folder.get(), out_.get(), err_.get()};
  OrderWithFiles message;
  cmsghdr* attachment = CMSG_FIRSTHDR(&message.header);
  attachment->cmsg_level = SOL_SOCKET;
  attachment->cmsg_type = SCM_RIGHTS;
  attachment->cmsg_len = CMSG_LEN(sizeof(files));
  memcpy(CMSG_DATA(attachment), files.data(), sizeof(files));
  return Exchange(message);
}

Status Worker::ReadUpTo(uint64_t limit) {
  OrderWithFiles message{{.kind = Order::kRead, .limit = limit}};
  return Exchange(message);
}

Status Worker::Pause(const std::string& marker, unsigned idle_seconds) {
  OrderWithFiles message{{.kind = Order::kPause, .idle_seconds = idle_seconds}};
  if (marker.size() >= message.order.marker.size()) return OkStatus();
  llvm::copy(marker, message.order.marker.begin());
  return Exchange(message);
}

Status Worker::Exchange(OrderWithFiles& message) {
  const bool starts = message.order.kind == Order::kStart;
  if (!starts) message.header.msg_controllen = 0;
  if (TEMP_FAILURE_RETRY(sendmsg(connection_.get(), &message.header, MSG_NOSIGNAL)) < 0)
    return Lost();
  for (int waited = 0; !starts || waited < kMillisecondsToStart;
       waited += starts ? kMillisecondsBetweenChecks : 0) {
    if (cancel_ || WasInterrupted()) return absl::CancelledError("interrupted");
    if (pollfd answer{connection_.get(), POLLIN}; poll(&answer, 1, kMillisecondsBetweenChecks) > 0)
      return recv(connection_.get(), &report_, sizeof(report_), 0) == sizeof(report_) ? OkStatus()
                                                                                      : Lost();
  }
  return Lost();
}

StatusOr<ProcessResult> Worker::Result() const {
  ProcessResult result{.exit_code = report_.exit_code, .cpu_seconds = report_.cpu_seconds};
  GPUCC_ASSIGN(result.out, Contents(out_));
  GPUCC_ASSIGN(result.err, Contents(err_));
  return result;
}

void Worker::End() {
  shutdown(connection_.get(), SHUT_WR);
  pollfd closed{connection_.get(), POLLIN};
  poll(&closed, 1, kMillisecondsToEnd);
}

}  // namespace gpucc::warm
