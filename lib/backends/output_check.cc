#include "lib/backends/output_check.h"

#include "lib/backends/elf.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "llvm/Support/Endian.h"

namespace gpucc {
namespace {

// A fat binary starts with this, a 16-bit version, the header's 16-bit size and the rest's 64-bit
// one.
constexpr StringRef kFatbinMagic = "\x50\xed\x55\xba";
constexpr size_t kFatbinHeaderBytes = 16;

bool IsWholeElf(StringRef bytes) {
  const std::optional<Elf> elf = OpenElf(bytes);
  if (!elf || Sections(*elf).empty()) return false;
  // The two tables of headers come last in a cubin.
  const Elf::Elf_Ehdr& header = elf->getHeader();
  return header.e_phoff + uint64_t{header.e_phnum} * header.e_phentsize <= bytes.size();
}

bool IsWhole(StringRef bytes) {
  using namespace llvm::support::endian;
  if (bytes.size() < kFatbinHeaderBytes) return false;
  if (bytes.starts_with(kElfMagic)) return IsWholeElf(bytes);
  if (!bytes.starts_with(kFatbinMagic)) return true;
  return read16le(bytes.data() + 6) + read64le(bytes.data() + 8) <= bytes.size();
}

}  // namespace

Status CheckToolOutput(StringRef tool, const std::string& path) {
  const auto file = MapFile(path);
  if (file.ok() && IsWhole((*file)->getBuffer())) return OkStatus();
  return Error(Concat(tool, " reported success, but left its output incomplete"),
               {Concat("the disk that holds '", ParentPath(path), "' may be full"),
                "free some space, or point TMPDIR at another disk"});
}

void AddOutputCheck(Step& step) {
  if (step.command.argv.empty() ||
      !IsOneOf(FileName(step.command.argv[0]), {"ptxas", "fatbinary", "nvlink"}))
    return;
  step.finish = [tool = step.Title(), outputs = step.outputs, then = step.finish]() -> Status {
    for (const std::string& path : outputs) GPUCC_TRY(CheckToolOutput(tool, path));
    return then ? then() : OkStatus();
  };
}

}  // namespace gpucc
