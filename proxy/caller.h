// The gpucc process that has made a request.
#pragma once

#include <poll.h>

#include <string>

#include "lib/proxy/protocol.h"

namespace gpucc::proxy {

struct Caller {
  int socket = -1;  // -1 for work that goes on whether or not anyone waits for it.
  // For the server's logs.
  std::string step;
  std::string source;
  std::string action_id;

  // A caller sends nothing after its request, so the only event can be the end of the connection.
  bool IsGone() const {
    pollfd input{socket, POLLIN};
    return poll(&input, 1, 0) > 0;
  }
  void Notify(const Words& notice) const { Send(socket, notice); }
};

}  // namespace gpucc::proxy
