#include "lib/inspect/inventory.h"

#include "lib/formats/archive.h"
#include "lib/formats/elf.h"
#include "lib/formats/fatbin.h"
#include "lib/formats/module_id_names.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Parallel.h"

namespace gpucc {
namespace {

// The demangler recurses, and a name may be built to make it expand without end.
constexpr size_t kMaxDemangledSymbol = 8 << 10;

Status DamagedCode(const std::string& owner) {
  return Error(Concat("the GPU code in '", owner, "' is damaged, or in an unknown form"));
}

void AddKernels(const Cubin& cubin, const Arch& arch, const std::string& owner, Inventory& found) {
  for (const auto& [symbol, resources] : cubin.kernels) {
    const std::string plain = WithoutModuleIds(symbol);
    found.kernels.push_back({plain.size() > kMaxDemangledSymbol ? plain : llvm::demangle(plain),
                             symbol, arch, owner, resources});
  }
}

// nvcc's device link adds a fat binary with no kernels to every program, for a target of its own
// choice. Such a one must not count against the GPUs that can run the file.
StatusOr<Inventory> ReadModule(const Fatbin& fatbin) {
  Inventory found;
  KernelModule module{fatbin.owner};
  std::string buffer;
  bool has_entries = false;
  for (const FatbinImage& image : fatbin.images) {
    found.has_lto_code |= image.code == CodeKind::kLto;
    if (image.code == CodeKind::kPtx) module.ptx.push_back(image.arch);
    if (image.code != CodeKind::kMachine) continue;
    module.machine_code.push_back(image.arch);
    const std::optional<Cubin> cubin = Unpack(image, buffer) ? ReadCubin(buffer) : std::nullopt;
    if (!cubin) return DamagedCode(fatbin.owner);
    AddKernels(*cubin, image.arch, fatbin.owner, found);
  }
  for (const FatbinImage& image : fatbin.images) {
    if (image.code != CodeKind::kPtx || has_entries || !found.kernels.empty()) continue;
    if (!Unpack(image, buffer)) return DamagedCode(fatbin.owner);
    has_entries = StringRef(buffer).contains(".entry ");
  }
  if (has_entries || !found.kernels.empty()) found.modules.push_back(std::move(module));
  return found;
}

Status AddFatbins(StringRef section, const std::string& owner, Inventory& all) {
  GPUCC_ASSIGN(const std::vector<Fatbin> fatbins, ReadFatbins(section, owner));
  std::vector<StatusOr<Inventory>> parts(fatbins.size());
  llvm::parallelFor(0, fatbins.size(), [&](size_t i) { parts[i] = ReadModule(fatbins[i]); });
  for (StatusOr<Inventory>& part : parts) {
    GPUCC_TRY(part.status());
    std::ranges::move(part->kernels, std::back_inserter(all.kernels));
    llvm::append_range(all.modules, part->modules);
    all.has_lto_code |= part->has_lto_code;
  }
  return OkStatus();
}

Status AddElf(StringRef bytes, const std::string& owner, Inventory& all) {
  const std::optional<Elf> elf = OpenElf(bytes);
  if (!elf || Sections(*elf).empty())
    return Error(Concat("'", owner, "' is damaged, or has no table of sections"));
  if (elf->getHeader().e_machine == llvm::ELF::EM_CUDA) {
    const std::optional<Cubin> cubin = ReadCubin(bytes);
    if (!cubin) return DamagedCode(owner);
    AddKernels(*cubin, cubin->arch, owner, all);
    if (!cubin->kernels.empty()) all.modules.push_back({owner, {cubin->arch}});
    return OkStatus();
  }
  if (!SectionContents(bytes, ".hip_fatbin").empty())
    return Error(Concat("'", owner, "' holds HIP code, and only CUDA's is read"));
  // A program keeps the relocatable code that its device link was made from, and never loads it.
  if (elf->getHeader().e_type == llvm::ELF::ET_REL)
    GPUCC_TRY(AddFatbins(SectionContents(bytes, CudaFatbinSection(true)), owner, all));
  return AddFatbins(SectionContents(bytes, CudaFatbinSection(false)), owner, all);
}

}  // namespace

StatusOr<Inventory> TakeInventory(StringRef bytes, const std::string& path) {
  Inventory all;
  Status status;
  if (IsArchive(bytes)) {
    const bool is_whole = VisitMembers(bytes, path, [&](const std::string& name, StringRef member) {
      if (member.starts_with(kElfMagic)) status = AddElf(member.str(), name, all);
      return status.ok();
    });
    if (!is_whole) status.Update(Error(Concat("'", path, "' is damaged, or lacks a member")));
  } else if (bytes.starts_with(kFatbinMagic)) {
    status = AddFatbins(bytes, path, all);
  } else if (bytes.starts_with(kElfMagic)) {
    status = AddElf(bytes, path, all);
  } else {
    status = Error(Concat("'", path, "' is no 64-bit object, archive, library or program"),
                   {.hint = "a fat binary or a cubin will do too; compile a source or PTX first"});
  }
  GPUCC_TRY(status);
  return all;
}

}  // namespace gpucc
