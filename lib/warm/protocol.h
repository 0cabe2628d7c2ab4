// What gpucc and the library in preload/ say to each other. That library includes this file, so it
// uses nothing but libc.
//
// A *worker* is a front end that is compiling a text. gpucc lets it read up to a limit, and the
// worker reports when it wants more. There it can be told to pause: it forks, the child goes on,
// and the parent stays as a *paused process*. That listens on an abstract socket, and forks a new
// worker for each gpucc that connects. The connection then leads to that worker.
#pragma once

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace gpucc::warm {

// The first process gets the library as its standard input, and its connection as this descriptor.
inline constexpr int kConnection = 3;
// Workers forked from one process have the same arguments, but each has a folder of its own. So
// their arguments name it through a descriptor.
inline constexpr int kFolder = 5;
inline constexpr const char* kFolderPath = "/proc/self/fd/5";

// Variables for the first process.
inline constexpr const char* kTextVariable = "GPUCC_PRELOAD_TEXT";  // The path of the input.
// The path of the output that the program closes when it has parsed everything.
inline constexpr const char* kParsedVariable = "GPUCC_PRELOAD_PARSED";
inline constexpr const char* kColourVariable =
    "GPUCC_PRELOAD_COLOUR";  // stderr acts as a terminal.

// In every name that stands in for the source's. A worker that opens such a file gives up.
inline constexpr const char* kPlaceholderMark = "gpucc-warm-source";

// What comes with Order::kStart.
enum StartFile { kStartFolder, kStartWorkingFolder, kStartOut, kStartErr, kStartFileCount };
using StartFiles = std::array<int, kStartFileCount>;

struct Order {
  enum Kind : uint32_t { kStart, kRead, kPause };
  Kind kind = kStart;
  uint64_t limit = 0;  // For kRead.
  // For kPause. The process creates the marker, a file whose name is also that of its socket. It
  // ends when the marker is gone, or when it has not been used for `idle_seconds`.
  uint32_t idle_seconds = 0;
  std::array<char, PATH_MAX> marker{};
};

// Each order is answered by one report.
struct Report {
  enum Kind : uint32_t { kWaiting, kParsed, kExited };
  Kind kind = kWaiting;
  int32_t exit_code = 0;
  double cpu_seconds = 0;  // Since kStart.
};

// The socket of the paused process with this marker.
class Address {
 public:
  explicit Address(const char* marker) {
    const char* name = strrchr(marker, '/') + 1;
    const size_t length = strnlen(name, sizeof(address_.sun_path) - 1);
    memcpy(&address_.sun_path[1], name, length);
    size_ = offsetof(sockaddr_un, sun_path) + 1 + length;
  }
  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&address_); }
  socklen_t size() const { return size_; }

 private:
  sockaddr_un address_{.sun_family = AF_UNIX};
  socklen_t size_;
};

// The process at the other end, or zero if it is another user's. Anyone can reach or occupy an
// abstract socket, so both sides check.
inline pid_t TrustedPeer(int socket) {
  ucred peer{};
  socklen_t size = sizeof(peer);
  const bool known = getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0;
  return known && peer.uid == geteuid() ? peer.pid : 0;
}

// An order with descriptors, as sendmsg and recvmsg take it.
struct OrderWithFiles {
  Order order;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(StartFiles))> control{};
  iovec data{&order, sizeof(order)};
  msghdr header{.msg_iov = &data,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

}  // namespace gpucc::warm
