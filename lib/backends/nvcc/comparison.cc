#include "lib/backends/nvcc/comparison.h"

#include <map>

#include "lib/backends/elf.h"
#include "llvm/Demangle/Demangle.h"

namespace gpucc {
namespace {

// What a file holds, by descriptions. Those of code sort first.
using Parts = std::map<std::string, std::string>;

// A constructor's or destructor's variants get one description. Whether gcc emits the one that is
// not called, as an alias, depends on when it instantiated them.
std::string Describe(StringRef what, StringRef symbol) {
  return Concat("the ", what, " '", llvm::demangle(symbol.str()), "'");
}

std::string FirstDifference(const Parts& expected, const Parts& actual) {
  for (const auto& [description, contents] : expected) {
    const auto other = actual.find(description);
    if (other == actual.end()) return description + " is missing";
    if (other->second != contents) return description + " differs";
  }
  for (const auto& [description, contents] : actual) {
    if (!expected.contains(description)) return description + " is new";
  }
  return "";
}

// Under -G, cicc names a function's constants after it, with a count that runs through the file.
StringRef WithoutCount(StringRef symbol) {
  const StringRef stem = symbol.rtrim("0123456789");
  return stem != symbol && stem.ends_with("$") ? stem : symbol;
}

void AddVisibleSymbols(const Elf& elf, const Elf::Elf_Shdr& table, Parts& parts) {
  const auto symbols = llvm::expectedToOptional(elf.symbols(&table));
  const auto names = llvm::expectedToOptional(elf.getStringTableForSymtab(table));
  if (!symbols || !names) return;
  for (const Elf::Elf_Sym& symbol : *symbols) {
    if (symbol.getBinding() == llvm::ELF::STB_LOCAL) continue;
    const StringRef name = llvm::expectedToOptional(symbol.getName(*names)).value_or("");
    std::string& part = parts[Describe("symbol", WithoutCount(name))];
    if (WithoutCount(name) == name) part.clear();
    part +=
        Concat(+symbol.st_info, " ", +symbol.st_other, symbol.isUndefined() ? " undefined" : "");
  }
}

Parts PartsOfElf(StringRef bytes, bool is_cubin) {
  Parts parts;
  const std::optional<Elf> elf = OpenElf(bytes);
  if (!elf) return parts;
  for (const Elf::Elf_Shdr& section : Sections(*elf)) {
    StringRef name = NameOf(*elf, section);
    const std::string size = Concat(static_cast<uint64_t>(section.sh_size), " ");
    if (section.sh_type == llvm::ELF::SHT_SYMTAB) {
      AddVisibleSymbols(*elf, section, parts);
    } else if (!is_cubin) {
      if (StartsWithAny(name, {".init_array", ".fini_array"}))
        parts[Describe("section", name)] = size;
    } else if (name.consume_front(".text.")) {
      parts[Describe("code of", name)] += Contents(*elf, section);
    } else if ((section.sh_flags & llvm::ELF::SHF_ALLOC) != 0) {
      // These are only sized, whatever their type says.
      const bool is_empty = name.starts_with(".nv.shared") || name == ".nv.global" ||
                            section.sh_type == llvm::ELF::SHT_NOBITS;
      parts[Describe("section", name)] = Concat(size, is_empty ? "" : Contents(*elf, section));
    }
  }
  return parts;
}

Parts PartsOfPtx(StringRef ptx) {
  const std::string outside = "the text between functions";
  Parts parts;
  std::string* part = &parts[outside];
  for (const StringRef line : llvm::split(ptx, '\n')) {
    if (line.ltrim().starts_with(".section")) break;  // Debug information.
    if (line.starts_with(".") && ContainsAny(line, {".entry ", ".func "})) {
      part = &parts[Describe("code of", line.rtrim("( ").rsplit(' ').second.split('(').first)];
    }
    *part += Concat(line, "\n");
    if (line == ";") part = &parts[outside];
  }
  return parts;
}

}  // namespace

std::string CompareCubins(StringRef expected, StringRef actual) {
  return FirstDifference(PartsOfElf(expected, true), PartsOfElf(actual, true));
}

std::string ComparePtx(StringRef expected, StringRef actual) {
  return FirstDifference(PartsOfPtx(expected), PartsOfPtx(actual));
}

std::string CompareHostObjects(StringRef expected, StringRef actual) {
  return FirstDifference(PartsOfElf(expected, false), PartsOfElf(actual, false));
}

}  // namespace gpucc
