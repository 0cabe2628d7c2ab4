#include "lib/warm/paused.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/resources.h"
#include "lib/warm/history.h"
#include "lib/warm/protocol.h"

namespace gpucc::warm {
namespace {

constexpr size_t kMaxProcesses = 128;
// A process that has served a compile outlives those that were paused only on the chance of it.
constexpr int64_t kBonusForUseNs = 60'000'000'000;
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
  int64_t rank = 0;  // The highest is kept longest.
};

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

void PausedProcesses::Trim(uint64_t max_bytes) const {
  std::vector<Process> processes;
  uint64_t resident = 0;
  for (const std::string& name : ListDirectory(folder_)) {
    Process& process = processes.emplace_back(JoinPath(folder_, name));
    const std::string text = ReadFile(process.marker).value_or("");
    llvm::to_integer(StringRef(text).trim(), process.pid, 10);
    process.rank = StampOf(process.marker).value_or(FileStamp{}).modified_ns +
                   (text.ends_with("\n\n") ? kBonusForUseNs : 0);
    resident += ResidentMemory(process.pid);
  }
  // That sum counts the pages that forks share several times, but the true one is slow to get.
  if (resident <= max_bytes && processes.size() <= kMaxProcesses) return;
  std::ranges::sort(processes, std::greater(), &Process::rank);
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
  for (const std::string& name : ListDirectory(folder_)) Stop(JoinPath(folder_, name));
}

std::string InheritedState() {
  std::string state = Concat(ProcFile("/proc/self/limits"), ProcFile("/proc/self/cgroup"),
                             getpriority(PRIO_PROCESS, 0), " ", getegid(), " ", Namespace("mnt"),
                             " ", Namespace("user"));
  for (const int cpu : UsableCpus()) state += Concat(" ", cpu);
  return state;
}

}  // namespace gpucc::warm
