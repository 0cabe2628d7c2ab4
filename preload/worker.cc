#include "preload/worker.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace gpucc::warm {
namespace {

constexpr int kMillisecondsBetweenChecks = 1000;

bool may_pause = true;
double cpu_seconds_before_fork = 0;
// How much the program had printed on stdout and stderr when it paused.
std::array<off_t, 2> printed{};

void Require(bool condition) {
  if (!condition) GiveUp();
}

double Seconds(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double CpuSeconds() { return cpu_seconds_before_fork + Seconds(CLOCK_PROCESS_CPUTIME_ID); }

void Move(int from, int to) {
  Require(dup2(from, to) == to);
  close(from);
}

// Closes what `fd` refers to, but keeps its number taken.
void Release(int fd) { Require(dup2(STDIN_FILENO, fd) == fd); }

// Calls `visit` for each descriptor above those that the protocol uses.
template <typename Visitor>
void ForEachOtherDescriptor(Visitor visit) {
  DIR* folder = opendir("/proc/self/fd");
  if (folder == nullptr) GiveUp();
  while (const dirent* entry = readdir(folder)) {
    const auto fd = static_cast<int>(strtol(entry->d_name, nullptr, 10));
    if (fd > kFolder && fd != dirfd(folder)) visit(fd);
  }
  closedir(folder);
}

void ExitIfGpuccIsGone(int /*signal*/) {
  const int saved = errno;
  if (pollfd connection{kConnection}; poll(&connection, 1, 0) > 0) GiveUp();
  errno = saved;
}

// The worker is outside the build's process group, so no signal for the build reaches it. It ends
// when its connection closes, however gpucc has ended.
void FollowGpucc() {
  Require(fcntl(kConnection, F_SETOWN, getpid()) == 0 && fcntl(kConnection, F_SETFL, O_ASYNC) == 0);
}

// Takes Order::kStart. The new stdout and stderr begin with what has been printed so far.
void Start() {
  OrderWithFiles message;
  Require(TEMP_FAILURE_RETRY(recvmsg(kConnection, &message.header, 0)) == sizeof(Order));
  const cmsghdr* attachment = CMSG_FIRSTHDR(&message.header);
  if (attachment == nullptr || attachment->cmsg_len != CMSG_LEN(sizeof(StartFiles))) GiveUp();
  StartFiles files{};
  memcpy(files.data(), CMSG_DATA(attachment), sizeof(files));

  Move(files[kStartFolder], kFolder);
  Require(fchdir(files[kStartWorkingFolder]) == 0);
  close(files[kStartWorkingFolder]);
  for (const int i : {0, 1}) {
    for (off_t at = 0; at < printed[i];)
      Require(sendfile(files[kStartOut + i], STDOUT_FILENO + i, &at, printed[i] - at) > 0);
    Move(files[kStartOut + i], STDOUT_FILENO + i);
  }
  const char* text = getenv(kTextVariable);
  if (text == nullptr) GiveUp();
  Move(open(text, O_RDONLY), kText);
  cpu_seconds_before_fork = 0;
  FollowGpucc();
}

// A fork copies only one thread, and would share the position in any open file.
bool CanFork() {
  struct stat threads{};
  bool can = stat("/proc/self/task", &threads) == 0 && threads.st_nlink <= 3;
  ForEachOtherDescriptor([&](int) { can = false; });
  return can;
}

bool WriteTo(const char* path, int flags, int number) {
  const int file = open(path, O_WRONLY | flags, 0600);
  const bool written = file >= 0 && dprintf(file, "%d\n", number) > 0;
  close(file);
  return written;
}

// The loop of a paused process. Returns only in a new worker.
void Serve(int listener, const Order& pause) {
  const char* marker = pause.marker.data();
  for (const int fd : {kConnection, kText, kFolder}) Release(fd);
  Require(chdir("/") == 0);
  for (double used = Seconds(CLOCK_BOOTTIME);;) {
    pollfd request{listener, POLLIN};
    const bool is_asked = poll(&request, 1, kMillisecondsBetweenChecks) > 0;
    while (waitpid(-1, nullptr, WNOHANG) > 0) continue;
    if (Seconds(CLOCK_BOOTTIME) - used > pause.idle_seconds) unlink(marker);
    Require(access(marker, F_OK) == 0);
    const int connection = is_asked ? accept(listener, nullptr, nullptr) : -1;
    if (connection < 0) continue;
    if (TrustedPeer(connection) != 0) {
      used = Seconds(CLOCK_BOOTTIME);
      if (fork() == 0) {
        close(listener);
        Move(connection, kConnection);
        return Start();
      }
    }
    close(connection);
  }
}

// Returns in the worker that goes on, and later in each new one.
void Pause(const Order& order) {
  if (!may_pause || !CanFork()) return;
  const char* marker = order.marker.data();
  const Address address(marker);
  const int listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0);
  if (bind(listener, address.get(), address.size()) == 0 && listen(listener, SOMAXCONN) == 0 &&
      WriteTo(marker, O_CREAT | O_TRUNC, getpid())) {
    for (const int i : {0, 1}) printed[i] = lseek(STDOUT_FILENO + i, 0, SEEK_CUR);
    const double cpu_seconds = CpuSeconds();
    const pid_t child = fork();
    if (child > 0) return Serve(listener, order);
    if (child == 0) cpu_seconds_before_fork = cpu_seconds;
    FollowGpucc();
  }
  close(listener);
}

void Send(Report::Kind kind, int exit_code = 0) {
  const Report report{kind, exit_code, CpuSeconds()};
  Require(TEMP_FAILURE_RETRY(send(kConnection, &report, sizeof(report), MSG_NOSIGNAL)) > 0);
}

}  // namespace

void StartFirstWorker() {
  ForEachOtherDescriptor(close);
  Release(kText);
  Release(kFolder);
  // gpucc waits for the process that it started, so that one exits here.
  Require(setsid() >= 0 && daemon(/*nochdir=*/1, /*noclose=*/1) == 0);
  // If memory runs out, the kernel should kill these processes first: that only costs time.
  WriteTo("/proc/self/oom_score_adj", 0, 1000);
  struct sigaction on_input{};
  on_input.sa_handler = ExitIfGpuccIsGone;
  on_input.sa_flags = SA_RESTART;
  sigaction(SIGIO, &on_input, nullptr);
  sigprocmask(SIG_SETMASK, &on_input.sa_mask, nullptr);
  Start();
}

uint64_t ReportAndObey(Report::Kind kind) {
  for (Order order;; Pause(order)) {
    Send(kind);
    Require(TEMP_FAILURE_RETRY(recv(kConnection, &order, sizeof(order), 0)) == sizeof(order));
    if (order.kind == Order::kRead) return order.limit;
  }
}

void ForbidPauses() { may_pause = false; }

void ReportExit(int exit_code) {
  Require(fflush(nullptr) == 0);
  Send(Report::kExited, exit_code);
  _exit(0);
}

void GiveUp() { _exit(1); }

}  // namespace gpucc::warm
