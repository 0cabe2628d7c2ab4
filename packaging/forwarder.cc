// What gpu++ and gpucc-nvcc are in a Python wheel, which can hold no links. It becomes the gpucc
// that is beside its own file, and keeps argv[0], which tells gpucc the name it was called by.
// A script could not set that without bash, which is slow to start.

#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>

int main(int /*argc*/, char** argv) {
  std::array<char, PATH_MAX> own{};
  if (readlink("/proc/self/exe", own.data(), own.size() - 1) < 0) {
    perror("gpucc: error: cannot read '/proc/self/exe'");
    return 1;
  }
  if (char* slash = strrchr(own.data(), '/')) *slash = '\0';

  std::array<char, PATH_MAX + sizeof("/gpucc")> gpucc{};
  snprintf(gpucc.data(), gpucc.size(), "%s/gpucc", own.data());
  execv(gpucc.data(), argv);
  fprintf(stderr, "gpucc: error: cannot run '%s': %s\n", gpucc.data(), strerror(errno));
  return 1;
}
