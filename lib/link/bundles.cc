#include "lib/link/bundles.h"

namespace gpucc {

std::optional<BundledObject> ReadBundles(const Elf& elf, ArrayRef<StringRef> undefined) {
  BundledObject object{BundledObject::kLinkedHip};
  bool launches = false;
  for (const StringRef name : undefined) {
    if (name.starts_with("__hip_fatbin")) object.fatbin_symbols.emplace_back(name);
    if (name.starts_with("__hip_gpubin_handle")) object.handle_symbols.emplace_back(name);
    launches |= name.ends_with("PopCallConfiguration") || name.starts_with("_ZN4sycl");
  }
  // Reading section names would be most of the work for a plain object. clang marks its sections
  // as excluded, but a tool that rewrites the object may lose the mark, so symbols count too.
  const bool has_gpu_symbols = launches || !object.fatbin_symbols.empty();
  bool merged = false;
  for (const Elf::Elf_Shdr& section : Sections(elf)) {
    if ((section.sh_flags & llvm::ELF::SHF_EXCLUDE) == 0 && !has_gpu_symbols) continue;
    if ((section.sh_flags & llvm::ELF::SHF_ALLOC) != 0 || section.sh_type == llvm::ELF::SHT_RELA)
      continue;
    StringRef name = NameOf(elf, section);
    if (name == ".llvm.offloading" && launches) return BundledObject{BundledObject::kNewDriver};
    if (!name.consume_front("__CLANG_OFFLOAD_BUNDLE__")) continue;
    // The host's bundle is one byte that stands for the object itself.
    merged |= name.starts_with("host-") && section.sh_size > 1;
    if (name.consume_front("sycl-")) {
      object.kind = BundledObject::kSycl;
      object.targets.emplace_back(name);
    } else if (name.starts_with("hip")) {
      object.kind = BundledObject::kHip;
      object.targets.emplace_back(name.split("amdhsa").second.ltrim('-'));
    }
  }
  if (object.targets.empty() && object.fatbin_symbols.empty()) return std::nullopt;
  if (merged) object.kind = BundledObject::kMerged;
  return object;
}

}  // namespace gpucc
