#include "lib/support/daemon.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "lib/support/process_tree.h"

namespace gpucc {
namespace {

// The message arrives as standard input, and the shared file as this descriptor.
constexpr int kSharedFile = 3;

// A copy with a number above those that the child gets, so that setting up one of those cannot
// overwrite the source of another.
Descriptor HighCopy(const Descriptor& file) {
  return Descriptor(fcntl(file.get(), F_DUPFD_CLOEXEC, kSharedFile + 1));
}

}  // namespace

std::string WhyNothingMayStay() {
  if (IsRunByBazel() || OutermostAncestorNamed("-sandbox") != 0 ||
      OutermostAncestorNamed("process-wrapper") != 0)
    return "it runs in a sandbox";
  // `strace -f` would wait for them.
  if (const std::string status = ReadFile("/proc/self/status").value_or("");
      !StringRef(status).split("TracerPid:").second.ltrim().starts_with("0"))
    return "it is being traced";
  return "";
}

Status StartDetached(const std::string& program, const Command& command, StringRef message,
                     const Descriptor& file) {
  const std::string& name = command.argv[0];
  const Descriptor input = HighCopy(Descriptor(memfd_create("gpucc-input", MFD_CLOEXEC)));
  const Descriptor shared = HighCopy(file);
  if (!input || !shared || !WriteAll(input.get(), message) || lseek(input.get(), 0, SEEK_SET) != 0)
    return FileError("start", name, LastError());

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, shared.get(), kSharedFile);
  Words words = command.argv;
  Words variables = ChildEnvironment(command.environment);
  pid_t pid = 0;
  const int error = posix_spawn(&pid, program.c_str(), &actions, nullptr, ExecArray(words).data(),
                                ExecArray(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return FileError("start", name, {error, std::generic_category()});

  // The child exits as soon as it has forked the daemon.
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
  return status == 0 ? OkStatus() : Error(Concat("'", name, "' does not start"));
}

StatusOr<DaemonInput> BecomeDaemon(const std::string& name) {
  // The descriptor alone proves little: some programs leak one to all their children.
  GPUCC_ASSIGN(std::string message, fcntl(kSharedFile, F_GETFD) < 0 ? "" : ReadFile("-"));
  if (message.empty()) return Error(Concat("only gpucc itself runs ", name));
  for (const std::string& number : ListDirectory("/proc/self/fd")) {
    if (int fd = 0; llvm::to_integer(number, fd) && fd > kSharedFile) close(fd);
  }
  prctl(PR_SET_NAME, name.c_str());  // Or ps would call it "exe".
  std::signal(SIGXFSZ, SIG_IGN);     // A write beyond `ulimit -f` then fails like any other.
  // The process group is left before the fork, while the parent still waits: a build tool may kill
  // that group as soon as the parent has exited.
  if (setsid() < 0 || chdir("/") != 0 || daemon(/*nochdir=*/1, /*noclose=*/0) != 0)
    return FileError("start", name, LastError());
  return DaemonInput{std::move(message), Descriptor(kSharedFile)};
}

}  // namespace gpucc
