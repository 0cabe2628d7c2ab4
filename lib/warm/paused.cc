#include "lib/warm/paused.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "lib/cache/stamps.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/resources.h"
#include "lib/warm/history.h"
#include "lib/warm/protocol.h"

namespace gpucc::warm {
namespace {

constexpr size_t kMaxProcesses = 128;
constexpr int64_t kMinuteNs = 60'000'000'000;
constexpr int kMillisecondsToEnd = 2000;

std::string ProcFile(const char* path) { return ReadFile(path).value_or(""); }

uint64_t Namespace(StringRef kind) {
  return StampOf(Concat("/proc/self/ns/", kind)).value_or(FileStamp{}).inode;
}

Descriptor ConnectTo(const std::string& marker) {
  const Address address(marker.c_str());
  Descriptor connection(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const bool is_ours = connect(connection.get(), address.get(), address.size()) == 0 &&
                       TrustedPeer(connection.get()) != 0;
  return is_ours ? std::move(connection) : Descriptor();
}

struct Process {
  std::string marker;
  int pid = 0;
  int64_t touched_ns = 0;  // When it was paused or last used.
  bool was_used = false;

  // The highest is kept longest. A process that has served a compile outlives those that were
  // paused only on the chance of it.
  int64_t Rank() const { return touched_ns + (was_used ? kMinuteNs : 0); }
};

std::vector<Process> ProcessesIn(const std::string& folder) {
  std::vector<Process> processes;
  for (const std::string& marker : PathsIn(folder)) {
    Process& process = processes.emplace_back(marker);
    const std::string text = ReadFile(process.marker).value_or("");
    llvm::to_integer(StringRef(text).trim(), process.pid, 10);
    process.touched_ns = StampOf(process.marker).value_or(FileStamp{}).modified_ns;
    process.was_used = text.ends_with("\n\n");
  }
  return processes;
}

}  // namespace

// The cache folder may be shared with other users, containers and machines.
PausedProcesses::PausedProcesses(const std::string& cache_dir)
    : folder_(Concat(WarmFolder(cache_dir), "/paused-",
                     HashText(Concat(ProcFile("/proc/sys/kernel/random/boot_id"), geteuid(), " ",
                                     Namespace("pid"), " ", Namespace("net"))))) {}

Status PausedProcesses::Prepare() const {
  if (mkdir(folder_.c_str(), 0700) == 0 || errno == EEXIST) return OkStatus();
  return Error("the cache cannot be written");
}

std::string PausedProcesses::Marker(StringRef digest) const {
  return Concat(folder_, "/gpucc-", HashWords({folder_, digest.str()}));
}

Descriptor PausedProcesses::Connect(StringRef digest) const {
  const std::string marker = Marker(digest);
  const Descriptor file(open(marker.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!file) return Descriptor();
  Descriptor connection = ConnectTo(marker);
  if (connection) {
    WriteAll(file.get(), "\n");
  } else {
    RemoveRegularFile(marker);
  }
  return connection;
}

size_t PausedProcesses::CountNewAndUnused() const {
  const int64_t since = FileClockNow() - kMinuteNs;
  return llvm::count_if(ProcessesIn(folder_), [&](const Process& process) {
    return !process.was_used && process.touched_ns > since;
  });
}

void PausedProcesses::Trim(uint64_t max_bytes) const {
  std::vector<Process> processes = ProcessesIn(folder_);
  uint64_t resident = 0;
  for (const Process& process : processes) resident += ResidentMemory(process.pid);
  // That sum counts the pages that forks share several times, but the true one is slow to get.
  if (resident <= max_bytes && processes.size() <= kMaxProcesses) return;
  std::ranges::sort(processes, std::greater(), &Process::Rank);
  // Ending one process raises the others' share of the pages that it had too.
  for (bool ended_any = true; ended_any;) {
    uint64_t total = 0;
    size_t kept = 0;
    ended_any = 0 < std::erase_if(processes, [&](const Process& process) {
                  const uint64_t share = ProportionalMemory(process.pid);
                  // One that is dead, or too large by itself, ends without displacing the others.
                  if (share != 0 && share <= max_bytes) {
                    total += share;
                    if (total <= max_bytes && ++kept <= kMaxProcesses) return false;
                  }
                  Stop(process.marker);
                  return true;
                });
  }
}

// The process id comes from the socket: the one in the marker may have been given out again.
void PausedProcesses::Stop(const std::string& marker) {
  RemoveRegularFile(marker);
  const Descriptor connection = ConnectTo(marker);
  if (const pid_t pid = TrustedPeer(connection.get()); pid != 0 && kill(pid, SIGKILL) == 0) {
    pollfd closed{connection.get()};
    poll(&closed, 1, kMillisecondsToEnd);
  }
}

void PausedProcesses::StopAll() const {
  for (const std::string& marker : PathsIn(folder_)) Stop(marker);
}

std::string InheritedState() {
  std::string state = Concat(ProcFile("/proc/self/limits"), ProcFile("/proc/self/cgroup"),
                             getpriority(PRIO_PROCESS, 0), " ", getegid(), " ", Namespace("mnt"),
                             " ", Namespace("user"));
  for (const int cpu : UsableCpus()) state += Concat(" ", cpu);
  return state;
}

}  // namespace gpucc::warm
