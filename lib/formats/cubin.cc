#include "lib/formats/cubin.h"

#include <map>

#include "lib/formats/elf.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Endian.h"

namespace gpucc {
namespace {

using llvm::support::endian::read16le;
using llvm::support::endian::read32le;

constexpr uint8_t kKernelFlag = 0x10;  // In a symbol's st_other.
constexpr uint32_t kUnknownSize = 0xffffffff;
// From sm_90 on, a linked kernel that uses any shared memory has this much before its own.
constexpr uint64_t kReservedSharedBytes = 1024;

enum InfoAttribute : uint8_t { kFrameSize = 0x11, kStackSize = 0x12, kRegisterCount = 0x2f };
constexpr uint8_t kArchSpecificAttribute = 0x09;  // In .nv.compat.

// CUDA 13 moved the target to the flags' second byte, and the "a" into a section.
Arch ArchOf(const Elf::Elf_Ehdr& header, StringRef compatibility) {
  const bool is_old = header.e_ident[llvm::ELF::EI_ABIVERSION] < 8;
  Arch arch{static_cast<int>((header.e_flags >> (is_old ? 0 : 8)) & 0xff)};
  if (is_old ? (header.e_flags & 0x800) != 0 : (header.e_flags & 0x8) != 0) arch.suffix = "a";
  for (const auto& [kind, value, bytes] : ReadAttributes(compatibility)) {
    if (kind == kArchSpecificAttribute && value.starts_with("\1")) arch.suffix = "a";
  }
  return arch;
}

}  // namespace

// An attribute is a format, a kind, and two bytes. In format 4, those give the size of the value,
// which follows. Otherwise they are the value.
std::vector<CubinAttribute> ReadAttributes(StringRef section) {
  std::vector<CubinAttribute> attributes;
  while (section.size() >= 4) {
    const bool is_sized = section[0] == 4;
    const StringRef bytes = section.take_front(4 + (is_sized ? read16le(section.data() + 2) : 0));
    attributes.push_back(
        {static_cast<uint8_t>(bytes[1]), bytes.drop_front(is_sized ? 4 : 2), bytes});
    section = section.drop_front(bytes.size());
  }
  return attributes;
}

std::optional<Cubin> ReadCubin(StringRef bytes) {
  const std::optional<Elf> elf = OpenElf(bytes);
  if (!elf || elf->getHeader().e_machine != llvm::ELF::EM_CUDA) return std::nullopt;
  llvm::StringMap<const Elf::Elf_Shdr*> sections;
  for (const Elf::Elf_Shdr& section : Sections(*elf)) sections[NameOf(*elf, section)] = &section;
  const auto contents = [&](StringRef name) {
    return sections.contains(name) ? Contents(*elf, *sections[name]) : "";
  };
  const auto size_of = [&](const std::string& name) -> uint64_t {
    return sections.contains(name) ? uint64_t{sections[name]->sh_size} : 0;
  };
  if (!sections.contains(".symtab")) return std::nullopt;

  // By the attribute and the function's place in the symbol table.
  std::map<std::pair<uint8_t, size_t>, uint32_t> info;
  for (const auto& [kind, value, whole] : ReadAttributes(contents(".nv.info"))) {
    if (value.size() == 8) info[{kind, read32le(value.data())}] = read32le(value.data() + 4);
  }

  Cubin cubin{ArchOf(elf->getHeader(), contents(".nv.compat"))};
  const bool reserves = cubin.arch.number >= 90 && elf->getHeader().e_type == llvm::ELF::ET_EXEC;
  const SymbolTable table = ReadSymbols(*elf);
  for (const auto& [i, symbol] : llvm::enumerate(table.symbols)) {
    if (symbol.getType() != llvm::ELF::STT_FUNC || (symbol.st_other & kKernelFlag) == 0 ||
        symbol.isUndefined())
      continue;
    const std::string name = table.NameOf(symbol).str();
    KernelResources resources{.registers = info[{kRegisterCount, i}],
                              .shared_bytes = size_of(".nv.shared." + name),
                              .code_bytes = size_of(".text." + name)};
    // Kernels that did not come from ptxas may state it only in their section's header.
    if (const Elf::Elf_Shdr* text = sections.lookup(".text." + name);
        resources.registers == 0 && text != nullptr)
      resources.registers = text->sh_info >> 24;
    // Before a device link, only the kernel's own frame is known.
    const uint32_t stack = info[{info.contains({kStackSize, i}) ? kStackSize : kFrameSize, i}];
    if (stack != kUnknownSize) resources.stack_bytes = stack;
    if (reserves && resources.shared_bytes >= kReservedSharedBytes) {
      resources.reserved_shared_bytes = kReservedSharedBytes;
      resources.shared_bytes -= kReservedSharedBytes;
    }
    cubin.kernels.push_back({name, resources});
  }
  return cubin;
}

}  // namespace gpucc
