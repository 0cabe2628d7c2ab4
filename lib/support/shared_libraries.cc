#include "lib/support/shared_libraries.h"

#include <dlfcn.h>
#include <sys/auxv.h>

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/process.h"

namespace gpucc {

StatusOr<Words> SharedLibrariesOf(const std::string& program) {
  if (!IsExecutable(program)) return Words{};
  GPUCC_ASSIGN(const auto file, MapFile(program));
  if (!file->getBuffer().starts_with("\177ELF")) return Words{};

  Dl_info loader{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number.
  if (dladdr(reinterpret_cast<void*>(getauxval(AT_BASE)), &loader) == 0) {
    return Error("cannot find the system's loader");
  }
  // As in ldd, `ld.so --verify` first rules out a static program, on which --list may crash.
  const std::string real = RealPath(program);  // $ORIGIN is the real file's folder.
  GPUCC_ASSIGN(const ProcessResult verified, RunProcess({{loader.dli_fname, "--verify", real}}));
  if (verified.signal == 0 && verified.exit_code != 0) return Words{};
  GPUCC_ASSIGN(const ProcessResult listed, RunProcess({{loader.dli_fname, "--list", real}}));
  if (!listed.ok()) return Error(Concat("cannot list the libraries of ", program));

  // "\tNAME => PATH (ADDRESS)", or "\tPATH (ADDRESS)".
  Words paths;
  for (StringRef line : llvm::split(listed.out, '\n')) {
    if (line.contains(" => ")) line = line.split(" => ").second;
    const std::string path = line.ltrim().rsplit(" (0x").first.str();
    if (IsRegularFile(path)) paths.push_back(path);
  }
  return paths;
}

}  // namespace gpucc
