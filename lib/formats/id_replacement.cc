#include "lib/formats/id_replacement.h"

#include "lib/formats/elf.h"
#include "lib/support/find_word.h"

namespace gpucc {
namespace {

std::string Spell(char c, bool hexadecimal) {
  return hexadecimal ? "0x" + llvm::utohexstr(c, /*LowerCase=*/true) : std::to_string(c);
}

// If `text` starts with the characters of `from` as numbers, takes them off and gives those of `to`
// with the same separators. A long list goes on in the next line.
std::optional<std::string> ConsumeList(StringRef& text, StringRef from, StringRef to,
                                       bool hexadecimal) {
  StringRef rest = text;
  std::string replaced;
  for (size_t i = 0; i < from.size(); ++i) {
    if (i > 0) {
      const StringRef start = rest;
      rest = rest.ltrim(", \t\n");
      if (rest.consume_front(".b8")) rest = rest.ltrim();
      if (rest.size() == start.size()) return std::nullopt;
      replaced += start.drop_back(rest.size());
    }
    if (!rest.consume_front(Spell(from[i], hexadecimal))) return std::nullopt;
    replaced += Spell(to[i], hexadecimal);
  }
  text = rest;
  return replaced;
}

std::string ReplaceLists(StringRef text, StringRef from, StringRef to, bool hexadecimal) {
  const std::string first = Spell(from[0], hexadecimal);
  std::string result;
  for (size_t at = 0; (at = FindWord(text, first)) != StringRef::npos;) {
    result += text.take_front(at);
    text = text.drop_front(at);
    const bool starts_number = result.empty() || !llvm::isAlnum(result.back());
    if (const auto list = starts_number ? ConsumeList(text, from, to, hexadecimal) : std::nullopt) {
      result += *list;
    } else {
      result += first;
      text = text.drop_front(first.size());
    }
  }
  return result += text;
}

}  // namespace

std::string ReplaceIdInText(StringRef text, StringRef from, StringRef to) {
  return ReplaceLists(ReplaceLists(ReplaceAll(text, from, to), from, to, true), from, to, false);
}

std::string ReplaceIdInSymbols(std::string object, StringRef from, StringRef to) {
  const std::optional<Elf> elf = OpenElf(object);
  if (!elf) return object;
  for (const Elf::Elf_Shdr& section : Sections(*elf)) {
    if (section.sh_type != llvm::ELF::SHT_STRTAB) continue;
    const std::string names = ReplaceAll(Contents(*elf, section), from, to);
    if (!names.empty()) llvm::copy(names, object.data() + section.sh_offset);
  }
  return object;
}

ExportedNames ReadExportedNames(StringRef object, StringRef id) {
  ExportedNames exported;
  const std::optional<Elf> elf = OpenElf(object);
  if (!elf) return exported;
  const ArrayRef<Elf::Elf_Shdr> sections = Sections(*elf);
  const SymbolTable table = ReadSymbols(*elf);
  for (const Elf::Elf_Sym& symbol : table.symbols) {
    if (symbol.getBinding() == llvm::ELF::STB_LOCAL) continue;
    const StringRef name = table.NameOf(symbol);
    const bool has_id = name.contains(id);
    exported.any_has_id |= has_id;
    // Of several sections that are in groups of one name, the linker keeps one without a word.
    const size_t section = symbol.st_shndx;
    const bool is_strong = symbol.getBinding() == llvm::ELF::STB_GLOBAL && symbol.isDefined() &&
                           section < std::min<size_t>(sections.size(), llvm::ELF::SHN_LORESERVE) &&
                           (sections[section].sh_flags & llvm::ELF::SHF_GROUP) == 0;
    if (is_strong && !has_id && exported.first_strong.empty()) exported.first_strong = name;
  }
  return exported;
}

}  // namespace gpucc
