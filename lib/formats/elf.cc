#include "lib/formats/elf.h"

#include <cstring>

namespace gpucc {
namespace {

using llvm::expectedToOptional;

const Elf::Elf_Shdr* FindSection(const std::optional<Elf>& elf, StringRef name) {
  if (!elf) return nullptr;
  const ArrayRef<Elf::Elf_Shdr> sections = Sections(*elf);
  const auto* found = llvm::find_if(sections, [&](auto& s) { return NameOf(*elf, s) == name; });
  return found == sections.end() ? nullptr : found;
}

}  // namespace

std::optional<Elf> OpenElf(StringRef bytes) {
  if (!bytes.starts_with(kElfMagic)) return std::nullopt;
  return expectedToOptional(Elf::create(bytes));
}

ArrayRef<Elf::Elf_Shdr> Sections(const Elf& elf) {
  return expectedToOptional(elf.sections()).value_or(ArrayRef<Elf::Elf_Shdr>());
}

StringRef NameOf(const Elf& elf, const Elf::Elf_Shdr& section) {
  return expectedToOptional(elf.getSectionName(section)).value_or("");
}

StringRef Contents(const Elf& elf, const Elf::Elf_Shdr& section) {
  return llvm::toStringRef(
      expectedToOptional(elf.getSectionContents(section)).value_or(ArrayRef<uint8_t>()));
}

StringRef SectionContents(StringRef bytes, StringRef name) {
  const std::optional<Elf> elf = OpenElf(bytes);
  const Elf::Elf_Shdr* section = FindSection(elf, name);
  return section == nullptr ? "" : Contents(*elf, *section);
}

StringRef SymbolTable::NameOf(const Elf::Elf_Sym& symbol) const {
  return expectedToOptional(symbol.getName(names)).value_or("");
}

SymbolTable ReadSymbols(const Elf& elf, uint32_t type) {
  for (const Elf::Elf_Shdr& table : Sections(elf)) {
    if (table.sh_type != type) continue;
    const auto symbols = expectedToOptional(elf.symbols(&table)).value_or(Elf::Elf_Sym_Range());
    return {symbols, expectedToOptional(elf.getStringTableForSymtab(table)).value_or(""),
            std::min<size_t>(table.sh_info, symbols.size())};
  }
  return {};
}

Words ModuleIdEntries(StringRef elf) {
  return Split(SectionContents(elf, kModuleIdSection), StringRef("\0", 1));
}

bool ReplaceSection(std::string& bytes, StringRef name, StringRef contents) {
  const Elf::Elf_Shdr* section = FindSection(OpenElf(bytes), name);
  if (section == nullptr) return false;
  Elf::Elf_Shdr header = *section;
  header.sh_offset = llvm::alignTo(bytes.size(), 16);
  header.sh_size = contents.size();
  const ptrdiff_t at = reinterpret_cast<const char*>(section) - bytes.data();
  std::memcpy(bytes.data() + at, &header, sizeof header);
  bytes.resize(header.sh_offset);
  bytes += contents;
  return true;
}

}  // namespace gpucc
