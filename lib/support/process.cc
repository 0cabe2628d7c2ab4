#include "lib/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

// The packages are built with headers that are older than this call. Boost looks for the name too.
#ifndef SYS_pidfd_open
#define SYS_pidfd_open 434
#endif

#include <array>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/read.hpp>
#include <boost/process/v2/process.hpp>
#include <csignal>
#include <cstring>

#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "lib/support/process_tree.h"
#include "lib/support/resources.h"
#include "lib/support/shell_words.h"
#include "llvm/Support/Program.h"

namespace gpucc {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;

constexpr auto kCancelLatency = 100ms;

// A command as exec takes it.
class Image {
 public:
  explicit Image(const Command& command)
      : words_(command.argv), variables_(ChildEnvironment(command.environment)) {
    const std::vector<StringRef> words(words_.begin(), words_.end());
    if (command.response_from != 0 &&
        !llvm::sys::commandLineFitsWithinSystemLimits(words.front(), words)) {
      MoveToResponseFile(command.response_from);
    }
    argv_ = ExecArray(words_);
    envp_ = ExecArray(variables_);
  }

  char* const* argv() const { return argv_.data(); }
  char* const* envp() const { return envp_.data(); }

 private:
  // The file has no name, so even an exec leaves nothing to clean up.
  void MoveToResponseFile(size_t from) {
    response_ = Descriptor(memfd_create("gpucc-arguments", 0));
    if (!WriteAll(response_.get(), ResponseText(ArrayRef(words_).drop_front(from)))) return;
    words_.resize(from);
    words_.push_back(Concat("@/proc/self/fd/", response_.get()));
  }

  Words words_;
  Words variables_;
  Descriptor response_;
  std::vector<char*> argv_;
  std::vector<char*> envp_;
};

// Carries one output stream of a child into a string.
class Channel {
 public:
  explicit Channel(asio::io_context& io) : reader_(io) {}

  bool OpenPipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return false;
    writer = Descriptor(ends[1]);
    reader_.assign(ends[0]);
    return true;
  }

  bool OpenTerminal() {
    const int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (master < 0) return false;
    reader_.assign(master);
    std::array<char, 64> name{};
    if (unlockpt(master) == 0 && ptsname_r(master, name.data(), name.size()) == 0)
      writer = Descriptor(open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC));
    if (termios modes{}; tcgetattr(writer.get(), &modes) == 0) {
      cfmakeraw(&modes);
      if (tcsetattr(writer.get(), TCSANOW, &modes) == 0) return true;
    }
    reader_.close();
    return false;
  }

  // For once the child has its own copy of `writer`.
  void ReadInto(std::string& text) {
    writer = Descriptor();
    if (reader_.is_open()) asio::async_read(reader_, asio::dynamic_buffer(text), asio::detached);
  }
  void Close() { reader_.close(); }

  Descriptor writer;

 private:
  asio::posix::stream_descriptor reader_;
};

// The launcher. The process object kills the child if an exception unwinds past it. `exit_watch`
// gets a descriptor that turns readable when the child ends, on kernels that have such.
StatusOr<boost::process::v2::process> Launch(const Command& command, const Channel& out,
                                             const Channel& err,
                                             asio::posix::stream_descriptor& exit_watch) {
  const Image image(command);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!command.stdin_path.empty())
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, command.stdin_path.c_str(), O_RDONLY,
                                     0);
  if (out.writer) posix_spawn_file_actions_adddup2(&actions, out.writer.get(), STDOUT_FILENO);
  if (err.writer) posix_spawn_file_actions_adddup2(&actions, err.writer.get(), STDERR_FILENO);
  // Boost wants a descriptor for each child. This one is never waited on, since Boost's own wait
  // would drop the child's CPU time. Made first, it cannot fail once there is a child to lose.
  const int handle = eventfd(0, EFD_CLOEXEC);
  pid_t pid = 0;
  const int error = handle < 0 ? errno
                               : posix_spawn(&pid, command.argv[0].c_str(), &actions, nullptr,
                                             image.argv(), image.envp());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    close(handle);
    return FileError("run", command.argv[0], {error, std::generic_category()});
  }
  boost::process::v2::process child(exit_watch.get_executor(), pid, handle);
  if (const auto pidfd = static_cast<int>(syscall(SYS_pidfd_open, pid, 0)); pidfd >= 0)
    exit_watch.assign(pidfd);
  return child;
}

}  // namespace

StatusOr<ProcessResult> RunProcess(const Command& command, Capture capture,
                                   const std::atomic<bool>* cancel) try {
  ProcessResult result;
  asio::io_context io(1);
  Channel out(io);
  Channel err(io);
  if (capture != Capture::kNothing) {
    const bool terminal = capture == Capture::kColouredText && err.OpenTerminal();
    if (!out.OpenPipe() || !(terminal || err.OpenPipe()))
      return FileError("run", command.argv[0], LastError());
  }
  std::signal(SIGCHLD, SIG_DFL);  // A parent that ignores it would cost us the exit status.
  asio::posix::stream_descriptor exit_watch(io);
  GPUCC_ASSIGN(boost::process::v2::process child, Launch(command, out, err, exit_watch));
  out.ReadInto(result.out);
  err.ReadInto(result.err);
  if (exit_watch.is_open())
    exit_watch.async_wait(asio::posix::stream_descriptor::wait_read, asio::detached);

  // The child's exit ends the wait, not the end of its output: a daemon it started may hold that.
  int status = 0;
  rusage usage{};
  const auto cancelled = [&] { return WasInterrupted() || (cancel != nullptr && *cancel); };
  for (pid_t reaped = 0; reaped != child.id();) {
    if (cancelled()) KillProcessTree(child.id());
    if (io.run_one_for(kCancelLatency) == 0 && io.stopped()) usleep(1000);  // Nothing to wait on.
    reaped = wait4(child.id(), &status, WNOHANG, &usage);
    if (reaped < 0 && errno != EINTR) return FileError("wait for", command.argv[0], LastError());
  }
  child.detach();
  io.poll();
  out.Close();
  err.Close();
  exit_watch.close();
  io.run();
  if (WIFSIGNALED(status) && cancelled()) return absl::CancelledError("interrupted");
  if (WIFSIGNALED(status)) result.signal = WTERMSIG(status);
  if (WIFEXITED(status)) result.exit_code = WEXITSTATUS(status);
  result.cpu_seconds = CpuSeconds(usage);
  return result;
} catch (const boost::system::system_error& error) {
  return FileError("run", command.argv[0], error.code());
}

std::vector<char*> ExecArray(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

void PrintOutput(const ProcessResult& result) {
  WriteAll(STDOUT_FILENO, result.out);
  WriteAll(STDERR_FILENO, result.err);
}

Status ReportFailure(const ProcessResult& result) {
  PrintOutput(result);
  if (result.signal == 0) return Reported(result.exit_code);
  return Error(Concat("a tool was ended by a signal: ", strsignal(result.signal)));
}

Status ExecProcess(const Command& command) {
  const Image image(command);
  execve(command.argv[0].c_str(), image.argv(), image.envp());
  return FileError("run", command.argv[0], LastError());
}

}  // namespace gpucc
