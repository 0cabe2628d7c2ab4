#include "lib/link/platform.h"

#include "lib/formats/archive.h"
#include "lib/formats/elf.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/resources.h"
#include "llvm/Support/Endian.h"

namespace gpucc {
namespace {

std::optional<Platform> PlatformOfElf(StringRef bytes) {
  constexpr size_t kPlatformOffset = offsetof(llvm::ELF::Elf64_Ehdr, e_machine);
  if (!bytes.starts_with("\177ELF") || bytes.size() < kPlatformOffset + 2) return std::nullopt;
  if (!bytes.starts_with(kElfMagic)) return Platform::kOther;
  switch (llvm::support::endian::read16le(bytes.data() + kPlatformOffset)) {
    case llvm::ELF::EM_X86_64:
      return Platform::kX86;
    case llvm::ELF::EM_AARCH64:
      return Platform::kArm;
    case llvm::ELF::EM_PPC64:
      return Platform::kPower;
    default:
      return Platform::kOther;
  }
}

}  // namespace

Platform OwnPlatform() { return PlatformOfTriple(MachineName() + "-linux"); }

Platform PlatformOfTriple(StringRef triple) {
  if (!triple.contains("-linux") || triple.ends_with("32")) return Platform::kOther;
  const StringRef processor = triple.split('-').first;
  if (IsOneOf(processor, {"x86_64", "amd64"})) return Platform::kX86;
  if (IsOneOf(processor, {"aarch64", "arm64"})) return Platform::kArm;
  return IsOneOf(processor, {"powerpc64le", "ppc64le"}) ? Platform::kPower : Platform::kOther;
}

std::optional<Platform> PlatformOfFile(const std::string& path) {
  const auto file = IsRegularFile(path) ? MapFile(path).value_or(nullptr) : nullptr;
  if (!file) return std::nullopt;
  if (!IsArchive(file->getBuffer())) return PlatformOfElf(file->getBuffer());
  std::optional<Platform> platform;
  VisitMembers(file->getBuffer(), path, [&](const std::string& /*name*/, StringRef bytes) {
    platform = PlatformOfElf(bytes);
    return !platform;
  });
  return platform;
}

StatusOr<CudaToolkit> ToolkitFor(Platform platform, const StatusOr<CudaToolkit>& toolkit) {
  if (!toolkit.ok() || platform == OwnPlatform()) return toolkit;
  Words folders = {toolkit->library_dir};
  const std::string targets = JoinPath(ParentPath(toolkit->bin_dir), "targets");
  for (const std::string& name : ListDirectory(targets))
    folders.push_back(Concat(targets, "/", name, "/lib"));
  CudaToolkit cross = *toolkit;
  for (const std::string& folder : folders) {
    cross.library_dir = folder;
    if (PlatformOfFile(cross.StaticLibrary("cudart_static")) == platform ||
        PlatformOfFile(cross.SharedLibrary("cudart")) == platform) {
      return cross;
    }
  }
  return Error("the CUDA toolkit has no libraries for the processor that this link is for",
               {Concat("looked in ", llvm::join(folders, ", ")),
                "install CUDA's cross-compilation packages, or name the runtime on the line, as in "
                "-L FOLDER -lcudart"});
}

}  // namespace gpucc
