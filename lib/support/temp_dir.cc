#include "lib/support/temp_dir.h"

#include <cstdlib>
#include <filesystem>

#include "lib/support/environment.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"

namespace gpucc {

StatusOr<TempDir> TempDir::Create() {
  for (const std::string& parent : Words{GetEnv("TMPDIR"), "/tmp", "/var/tmp", "/dev/shm"}) {
    if (parent.empty()) continue;
    // Resolved, because a compiler may print the resolved name and gpucc must recognise it.
    std::string path = JoinPath(RealPath(parent), "gpucc-XXXXXX");
    if (IsPlainWord(path) && mkdtemp(path.data()) != nullptr) return TempDir(std::move(path));
  }
  return Error("cannot create a temporary folder",
               {.hint = "set TMPDIR to a writable folder named with letters and digits"});
}

TempDir::~TempDir() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

}  // namespace gpucc
