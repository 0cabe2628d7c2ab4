#include "lib/run/jobserver.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/support/files.h"

namespace gpucc {
namespace {

class Jobserver : public SlotPool {
 public:
  explicit Jobserver(Descriptor pipe) : pipe_(std::move(pipe)) {}

  Slot TryAcquire() override {
    // make holds one token for this process, and wants back the very bytes that were read.
    if (in_use_ > 0) {
      char token = 0;
      if (read(pipe_.get(), &token, 1) != 1) return nullptr;
      tokens_ += token;
    }
    ++in_use_;
    return {this, [this](void*) { Release(); }};
  }

 private:
  // The first step runs on the token that make holds for this process. Whichever step ends first, a
  // token from the pipe is returned, so that other jobs can use it at once.
  void Release() {
    --in_use_;
    if (tokens_.empty()) return;
    WriteAll(pipe_.get(), StringRef(tokens_).take_back());
    tokens_.pop_back();
  }

  Descriptor pipe_;
  size_t in_use_ = 0;
  std::string tokens_;
};

// The pipe behind a descriptor that this process inherited, or zero.
ino_t InheritedPipe(int fd) {
  struct stat info{};
  const bool inherited = fd > STDERR_FILENO && fcntl(fd, F_GETFD) == 0;
  return inherited && fstat(fd, &info) == 0 && S_ISFIFO(info.st_mode) ? info.st_ino : 0;
}

}  // namespace

MakeFlags ParseMakeFlags(StringRef text) {
  MakeFlags flags;
  // Variable definitions follow the "--".
  for (const std::string& item : Split(text.split(" -- ").first, " ")) {
    StringRef word = item;
    if (word.consume_front("--jobserver-auth=") || word.consume_front("--jobserver-fds=")) {
      flags = {.jobs = flags.jobs};
      if (word.consume_front("fifo:")) {
        flags.fifo = word.str();
      } else {
        llvm::to_integer(word.split(',').first, flags.read_fd, 10);
        llvm::to_integer(word.split(',').second, flags.write_fd, 10);
      }
    } else if (word.consume_front("-j")) {
      llvm::to_integer(word, flags.jobs, 10);
    }
  }
  return flags;
}

std::unique_ptr<SlotPool> ConnectToJobserver(const MakeFlags& flags) {
  std::string path = flags.fifo;
  if (path.empty()) {
    const ino_t pipe = InheritedPipe(flags.read_fd);
    if (pipe == 0 || pipe != InheritedPipe(flags.write_fd)) return nullptr;
    path = Concat("/proc/self/fd/", flags.read_fd);
  }
  // Opened anew, so that it can be non-blocking here and stay blocking for everyone else.
  Descriptor pipe(open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
  if (!pipe || !S_ISFIFO(StampOf(path).value_or(FileStamp{}).mode)) return nullptr;
  return std::make_unique<Jobserver>(std::move(pipe));
}

}  // namespace gpucc
