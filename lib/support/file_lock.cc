#include "lib/support/file_lock.h"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace gpucc {

bool TryLock(const Descriptor& file, int milliseconds) {
  for (int waited = 0; flock(file.get(), LOCK_EX | LOCK_NB) != 0; ++waited) {
    if (errno != EWOULDBLOCK || waited == milliseconds) return false;
    usleep(1000);
  }
  return true;
}

}  // namespace gpucc
