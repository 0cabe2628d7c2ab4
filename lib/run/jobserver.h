// A client of make's jobserver.
#pragma once

#include <memory>
#include <string>

#include "lib/run/slots.h"
#include "lib/support/text.h"

namespace gpucc {

struct MakeFlags {
  std::string fifo;
  int read_fd = -1;
  int write_fd = -1;
  unsigned jobs = 0;
};
MakeFlags ParseMakeFlags(StringRef text);

// Null if make offers no jobserver, or has closed the descriptors that it names.
std::unique_ptr<SlotPool> ConnectToJobserver(const MakeFlags& flags);

}  // namespace gpucc
