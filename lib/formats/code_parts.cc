#include "lib/formats/code_parts.h"

#include "lib/formats/cubin.h"
#include "lib/formats/elf.h"
#include "lib/formats/module_id_names.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Endian.h"

namespace gpucc {
namespace {

// Under -G, cicc names a function's constants after the function, followed by "$" and a counter.
// The counter runs through the whole file, so it is dropped: other functions would change it.
StringRef WithoutCount(StringRef symbol) {
  const StringRef stem = symbol.rtrim("0123456789");
  return stem != symbol && stem.ends_with("$") ? stem : symbol;
}

// Parts are keyed by demangled name, so the variants of a constructor or destructor (C1 and C2,
// say) share one. Whether gcc emits the unused variant as an alias depends on the order of
// instantiation, and must not count as a difference.
std::string& PartFor(CodeParts& parts, StringRef what, StringRef symbol,
                     CodePart::Kind kind = CodePart::kOther) {
  const std::string name = llvm::demangle(WithoutModuleIds(symbol));
  const CodePart fresh{kind, what == "section" ? "" : name, symbol.str()};
  return parts.try_emplace(Concat("the ", what, " '", name, "'"), fresh).first->second.contents;
}

void AddVisibleSymbols(const SymbolTable& table, CodeParts& parts) {
  for (const Elf::Elf_Sym& symbol : table.symbols) {
    if (symbol.getBinding() == llvm::ELF::STB_LOCAL) continue;
    const StringRef name = table.NameOf(symbol);
    std::string& part = PartFor(parts, "symbol", WithoutCount(name));
    if (WithoutCount(name) == name) part.clear();
    part +=
        Concat(symbol.isUndefined() ? "undefined" : "defined", ", binding ", +symbol.getBinding(),
               ", type ", +symbol.getType(), ", visibility ", +symbol.st_other, "\n");
  }
}

// One line each, with the symbol's name in place of its index.
std::string Relocations(StringRef bytes, bool has_addends, const SymbolTable& table) {
  using llvm::support::endian::read32le;
  using llvm::support::endian::read64le;
  std::string text;
  for (const size_t size = has_addends ? 24 : 16; bytes.size() >= size;
       bytes = bytes.drop_front(size)) {
    const char* entry = bytes.data();
    const size_t index = read32le(entry + 12);
    const StringRef name = index < table.symbols.size() ? table.NameOf(table.symbols[index]) : "";
    text += Concat("at ", read64le(entry), ": type ", read32le(entry + 8), ", ",
                   WithoutModuleIds(WithoutCount(name)), " + ",
                   has_addends ? read64le(entry + 16) : 0, "\n");
  }
  return text;
}

// A function's .nv.info section holds its parameters' layout, launch bounds and the like.
std::string Attributes(StringRef bytes) {
  constexpr uint8_t kParameterBank = 0x0a;  // These two hold indexes into the symbol table.
  constexpr uint8_t kExternals = 0x0f;
  std::string text;
  for (const CubinAttribute& attribute : ReadAttributes(bytes)) {
    if (attribute.kind != kParameterBank && attribute.kind != kExternals)
      text += llvm::toHex(attribute.bytes, /*LowerCase=*/true) + "\n";
  }
  return text;
}

std::string Data(const Elf& elf, const Elf::Elf_Shdr& section, StringRef name) {
  constexpr size_t kBytesPerLine = 32;
  std::string text = Concat(static_cast<uint64_t>(section.sh_size), " bytes\n");
  // These sections have a size but no contents in the file, even if their type is not SHT_NOBITS.
  if (StartsWithAny(name, {".nv.shared", ".nv_debug.shared", ".nv.local"}) ||
      name == ".nv.global" || section.sh_type == llvm::ELF::SHT_NOBITS) {
    return text;
  }
  for (StringRef rest = Contents(elf, section); !rest.empty(); rest = rest.substr(kBytesPerLine))
    text += llvm::toHex(rest.take_front(kBytesPerLine), /*LowerCase=*/true) + "\n";
  return text;
}

bool IsLoaded(const Elf::Elf_Shdr& section) {
  return (section.sh_flags & llvm::ELF::SHF_ALLOC) != 0;
}

}  // namespace

CodeParts PartsOfCubin(StringRef bytes) {
  CodeParts parts;
  const std::optional<Elf> elf = OpenElf(bytes);
  if (!elf) return parts;
  const SymbolTable symbols = ReadSymbols(*elf);
  AddVisibleSymbols(symbols, parts);
  const ArrayRef<Elf::Elf_Shdr> sections = Sections(*elf);
  for (const Elf::Elf_Shdr& section : sections) {
    StringRef name = NameOf(*elf, section);
    const StringRef contents = Contents(*elf, section);
    const bool has_addends = section.sh_type == llvm::ELF::SHT_RELA;
    if (name.consume_front(".text.")) {
      PartFor(parts, "code of", name, CodePart::kMachineCode) += contents;
    } else if (name.consume_front(".nv.info.")) {
      PartFor(parts, "launch information of", name) += Attributes(contents);
    } else if (has_addends || section.sh_type == llvm::ELF::SHT_REL) {
      if (section.sh_info >= sections.size() || !IsLoaded(sections[section.sh_info])) continue;
      StringRef target = NameOf(*elf, sections[section.sh_info]);
      target.consume_front(".text.");
      PartFor(parts, "relocation table of", target) += Relocations(contents, has_addends, symbols);
    } else if (IsLoaded(section)) {
      PartFor(parts, "section", name) += Data(*elf, section, name);
    }
  }
  return parts;
}

CodeParts PartsOfPtx(StringRef ptx) {
  CodeParts parts;
  std::string* const outside = &parts["the text between functions"].contents;
  std::string* part = outside;
  size_t depth = 0;
  const std::string text = WithoutModuleIds(ptx);
  for (const StringRef line : llvm::split(text, '\n')) {
    const StringRef code = line.split("//").first.trim();
    if (code.starts_with(".section")) break;  // Debug information.
    if (code.empty() || code.starts_with(".file")) continue;
    if (part == outside && code.starts_with(".") && ContainsAny(code, {".entry ", ".func "})) {
      part = &PartFor(parts, "code of", code.rtrim("( ").rsplit(' ').second.split('(').first,
                      CodePart::kPtxFunction);
    }
    *part += Concat(code, "\n");
    depth += code.count('{');
    depth -= std::min(depth, code.count('}'));
    if (depth == 0 && (code.ends_with("}") || code.ends_with(";"))) part = outside;
  }
  return parts;
}

CodeParts PartsOfHostObject(StringRef bytes) {
  CodeParts parts;
  const std::optional<Elf> elf = OpenElf(bytes);
  if (!elf) return parts;
  AddVisibleSymbols(ReadSymbols(*elf), parts);
  for (const Elf::Elf_Shdr& section : Sections(*elf)) {
    if (const StringRef name = NameOf(*elf, section);
        StartsWithAny(name, {".init_array", ".fini_array"})) {
      PartFor(parts, "section", name) = Concat(static_cast<uint64_t>(section.sh_size), " bytes\n");
    }
  }
  return parts;
}

std::vector<PartMismatch> Mismatches(const CodeParts& expected, const CodeParts& actual) {
  std::vector<PartMismatch> mismatches;
  for (const auto& [description, part] : expected) {
    const auto other = actual.find(description);
    if (other == actual.end()) {
      mismatches.push_back({description + " is missing", &part, nullptr});
    } else if (other->second.contents != part.contents) {
      mismatches.push_back({description + " differs", &part, &other->second});
    }
  }
  for (const auto& [description, part] : actual) {
    if (!expected.contains(description))
      mismatches.push_back({description + " is new", nullptr, &part});
  }
  return mismatches;
}

}  // namespace gpucc
