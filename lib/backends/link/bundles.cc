#include "lib/backends/link/bundles.h"

namespace gpucc {

std::optional<BundledObject> ReadBundles(const Elf& elf, const Words& undefined) {
  BundledObject object{BundledObject::kLinkedHip};
  bool launches = false;
  for (const std::string& symbol : undefined) {
    if (symbol.starts_with("__hip_fatbin")) object.fatbin_symbols.push_back(symbol);
    if (symbol.starts_with("__hip_gpubin_handle")) object.handle_symbols.push_back(symbol);
    launches |= symbol.ends_with("PopCallConfiguration") || symbol.starts_with("_ZN4sycl");
  }
  bool merged = false;
  for (const Elf::Elf_Shdr& section : Sections(elf)) {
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
