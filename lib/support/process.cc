#include "lib/support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "lib/support/process_tree.h"
#include "lib/support/shell_words.h"
#include "llvm/Support/Program.h"

namespace gpucc {
namespace {

constexpr int kCancelLatencyMs = 100;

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
    argv_ = Pointers(words_);
    envp_ = Pointers(variables_);
  }

  char* const* argv() const { return argv_.data(); }
  char* const* envp() const { return envp_.data(); }

 private:
  static std::vector<char*> Pointers(Words& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
  }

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

// Carries one output stream of a child.
struct Channel {
  Descriptor reader;
  Descriptor writer;

  bool OpenPipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return false;
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
    return fcntl(reader.get(), F_SETFL, O_NONBLOCK) == 0;
  }

  bool OpenTerminal() {
    reader = Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
    std::array<char, 64> name{};
    if (!reader || unlockpt(reader.get()) != 0 ||
        ptsname_r(reader.get(), name.data(), name.size()) != 0) {
      return false;
    }
    writer = Descriptor(open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC));
    termios modes{};
    if (tcgetattr(writer.get(), &modes) != 0) return false;
    cfmakeraw(&modes);
    return tcsetattr(writer.get(), TCSANOW, &modes) == 0;
  }

  void Drain(std::string& text) {
    std::array<char, 16384> block;
    while (reader) {
      const ssize_t count = read(reader.get(), block.data(), block.size());
      if (count > 0) {
        text.append(block.data(), count);
      } else if (count < 0 && (errno == EAGAIN || errno == EINTR)) {
        return;
      } else {
        reader = Descriptor();
      }
    }
  }
};

StatusOr<pid_t> Spawn(const Command& command, const Image& image, Channel& out, Channel& err) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!command.stdin_path.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, command.stdin_path.c_str(), O_RDONLY,
                                     0);
  }
  if (out.writer) posix_spawn_file_actions_adddup2(&actions, out.writer.get(), STDOUT_FILENO);
  if (err.writer) posix_spawn_file_actions_adddup2(&actions, err.writer.get(), STDERR_FILENO);
  pid_t pid = 0;
  const int error =
      posix_spawn(&pid, command.argv[0].c_str(), &actions, nullptr, image.argv(), image.envp());
  posix_spawn_file_actions_destroy(&actions);
  out.writer = Descriptor();
  err.writer = Descriptor();
  if (error != 0) return FileError("run", command.argv[0], {error, std::generic_category()});
  return pid;
}

double Seconds(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

StatusOr<ProcessResult> RunProcess(const Command& command, Capture capture,
                                   const std::atomic<bool>* cancel) {
  Channel out;
  Channel err;
  if (capture != Capture::kNothing) {
    const bool terminal = capture == Capture::kColouredText && err.OpenTerminal();
    if (!out.OpenPipe() || !(terminal || err.OpenPipe())) {
      return FileError("run", command.argv[0], LastError());
    }
  }
  std::signal(SIGCHLD, SIG_DFL);  // A parent that ignores it would cost us the exit status.
  const Image image(command);
  GPUCC_ASSIGN(const pid_t pid, Spawn(command, image, out, err));
  const Descriptor ended(static_cast<int>(syscall(SYS_pidfd_open, pid, 0)));

  // The child's exit ends the wait, not the end of its output: a daemon it started may hold that.
  ProcessResult result;
  int status = 0;
  rusage usage{};
  const auto cancelled = [&] { return WasInterrupted() || (cancel != nullptr && *cancel); };
  for (pid_t reaped = 0; reaped != pid;) {
    if (cancelled()) KillProcessTree(pid);
    std::array<pollfd, 3> events = {
        {{out.reader.get(), POLLIN, 0}, {err.reader.get(), POLLIN, 0}, {ended.get(), POLLIN, 0}}};
    poll(events.data(), events.size(), ended || err.reader ? kCancelLatencyMs : 1);
    reaped = wait4(pid, &status, WNOHANG, &usage);
    if (reaped < 0 && errno != EINTR) return FileError("wait for", command.argv[0], LastError());
    out.Drain(result.out);
    err.Drain(result.err);
  }
  if (WIFSIGNALED(status) && cancelled()) return absl::CancelledError("interrupted");
  if (WIFSIGNALED(status)) result.signal = WTERMSIG(status);
  if (WIFEXITED(status)) result.exit_code = WEXITSTATUS(status);
  result.cpu_seconds = Seconds(usage.ru_utime) + Seconds(usage.ru_stime);
  return result;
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
