// Reading and replacing sections of 64-bit little-endian ELF files, the only kind CUDA's hosts use.
#pragma once

#include <optional>
#include <string>

#include "lib/support/text.h"
#include "llvm/Object/ELF.h"

namespace gpucc {

using Elf = llvm::object::ELF64LEFile;
inline constexpr StringRef kElfMagic = "\177ELF\2\1";

// The section of a host object that holds its CUDA fat binary.
inline StringRef CudaFatbinSection(bool relocatable) {
  return relocatable ? "__nv_relfatbin" : ".nv_fatbin";
}

// What is damaged reads as missing or empty. `bytes` must be aligned to 8.
std::optional<Elf> OpenElf(StringRef bytes);
ArrayRef<Elf::Elf_Shdr> Sections(const Elf& elf);
StringRef NameOf(const Elf& elf, const Elf::Elf_Shdr& section);
StringRef Contents(const Elf& elf, const Elf::Elf_Shdr& section);
StringRef SectionContents(StringRef bytes, StringRef name);

struct SymbolTable {
  ArrayRef<Elf::Elf_Sym> symbols;
  StringRef names;
  size_t locals = 0;  // The number of local symbols, which come first.

  StringRef NameOf(const Elf::Elf_Sym& symbol) const;
};
SymbolTable ReadSymbols(const Elf& elf, uint32_t type = llvm::ELF::SHT_SYMTAB);

// An object or program lists the ids of its CUDA modules in this section. A device link adds the
// entry "def ID" for each module that it covers.
inline constexpr StringRef kModuleIdSection = "__nv_module_id";
inline constexpr StringRef kLinkedEntryPrefix = "def ";
Words ModuleIdEntries(StringRef elf);

// Appends `contents` to the file and points the section at them. Nothing else moves, so whatever
// refers to the section's start stays right. False if there is no such section.
bool ReplaceSection(std::string& bytes, StringRef name, StringRef contents);

}  // namespace gpucc
