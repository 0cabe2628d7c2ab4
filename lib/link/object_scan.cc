#include "lib/link/object_scan.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "lib/formats/archive.h"
#include "lib/formats/elf.h"
#include "lib/support/files.h"

namespace gpucc {
namespace {

// A module calls this, with its id appended, and the device link defines it.
constexpr StringRef kRegisterLinked = "__cudaRegisterLinkedBinary";

bool IsRuntimeSymbol(StringRef name) {
  if (StartsWithAny(name, {"_ZN4sycl", "_ZNK4sycl", "__sycl_register", "__hip_"})) return true;
  name.consume_front("__");
  return (name.consume_front("cuda") || name.consume_front("hip")) && !name.empty() &&
         name[0] >= 'A' && name[0] <= 'Z';
}

class ObjectScanner {
 public:
  ObjectScanner(LinkNeeds& needs, std::string name, bool lazy)
      : needs_(needs), object_{.name = std::move(name), .lazy = lazy} {}

  void Scan(StringRef bytes) {
    if (const std::optional<Elf> elf = OpenElf(bytes)) {
      shared_ = elf->getHeader().e_type == llvm::ELF::ET_DYN;
      ScanSymbols(*elf);
      if (!shared_) NoteBundles(*elf, bytes);
      if (!shared_) CountFatbinBytes(*elf);
    } else if (bytes.starts_with("BC\xC0\xDE")) {
      // LLVM's bitcode keeps its names as plain text, with nothing between them.
      needs_.runtime |= bytes.contains("cuda");
      needs_.hip_runtime |= bytes.contains("__hipRegister");
      if (bytes.contains(kRegisterLinked) && bytes.contains("__fatbinwrap")) {
        object_.module_ids.push_back(object_.name);
      }
    }
    if (!object_.module_ids.empty()) object_.bytes = bytes.str();
    if (!object_.module_ids.empty() || !object_.linked_ids.empty()) {
      needs_.device_objects.push_back(std::move(object_));
    }
    // A C++ object may have no mangled symbol and still need the libm that g++ would add. So an
    // object counts as C only if its STT_FILE symbol names a .c file.
    needs_.cxx |= has_cxx_symbol_ || (!from_c_file_ && !shared_);
  }

 private:
  void ScanSymbols(const Elf& elf) {
    const SymbolTable table =
        ReadSymbols(elf, shared_ ? llvm::ELF::SHT_DYNSYM : llvm::ELF::SHT_SYMTAB);
    if (table.symbols.size() > 1 && table.symbols[1].getType() == llvm::ELF::STT_FILE)
      from_c_file_ = table.NameOf(table.symbols[1]).ends_with(".c");
    for (const Elf::Elf_Sym& symbol : table.symbols.drop_front(table.locals)) {
      const StringRef name =
          table.names.substr(symbol.st_name);  // Its end is found only if needed.
      if (name.empty() || (name[0] != '_' && name[0] != 'c' && name[0] != 'h')) continue;
      has_cxx_symbol_ |= StartsWithAny(name, {"_Z", "__gxx_", "__gnu_lto"}) ||
                         (!shared_ && name.starts_with("__cxa_"));
      if (name.starts_with("__gnu_lto_slim")) ScanLtoSymbols(elf);
      if (IsRuntimeSymbol(name)) Note(table.NameOf(symbol), symbol.isUndefined());
    }
  }

  // Each entry of gcc's table: a name, a comdat key, a kind byte and 13 more bytes.
  void ScanLtoSymbols(const Elf& elf) {
    for (const Elf::Elf_Shdr& section : Sections(elf)) {
      if (!NameOf(elf, section).starts_with(".gnu.lto_.symtab")) continue;
      for (StringRef table = Contents(elf, section); !table.empty();) {
        const auto [name, after_name] = table.split('\0');
        const StringRef fields = after_name.split('\0').second;
        if (IsRuntimeSymbol(name)) Note(name, StartsWithAny(fields, {"\2", "\3"}));
        table = fields.substr(14);
      }
    }
  }

  void CountFatbinBytes(const Elf& elf) {
    constexpr uint64_t kTooSmallToMatter = 4096;  // Spares looking up most sections' names.
    for (const Elf::Elf_Shdr& section : Sections(elf)) {
      if (section.sh_size < kTooSmallToMatter) continue;
      const StringRef name = NameOf(elf, section);
      if (IsOneOf(name, {CudaFatbinSection(false), ".hip_fatbin"}) ||
          name.starts_with("__CLANG_OFFLOAD_BUNDLE__hip")) {
        needs_.fatbin_bytes += section.sh_size;
      }
      // A program holds relocatable code twice: as it is, and linked.
      if (name == CudaFatbinSection(true)) needs_.fatbin_bytes += 2 * section.sh_size;
    }
  }

  void NoteBundles(const Elf& elf, StringRef bytes) {
    std::optional<BundledObject> bundled = ReadBundles(elf, undefined_);
    if (!bundled) return;
    bundled->name = object_.name;
    bundled->bytes = bytes.str();
    bundled->lazy = object_.lazy;
    needs_.sycl_runtime |= bundled->kind == BundledObject::kSycl;
    needs_.bundled_objects.push_back(*std::move(bundled));
  }

  void Note(StringRef name, bool undefined) {
    if (undefined) undefined_.push_back(name);
    if (!StartsWithAny(name, {"cuda", "__cuda"})) {
      // A shared library brings its own runtime along.
      (StartsWithAny(name, {"hip", "__hip"}) ? needs_.hip_runtime : needs_.sycl_runtime) |=
          undefined && !shared_;
      return;
    }
    if (shared_) {
      needs_.shared_runtime |= undefined;
      needs_.has_runtime |= !undefined && name == "__cudaRegisterFatBinary";
      return;
    }
    needs_.runtime |= undefined;
    if (undefined && name.starts_with("__cudaRegister") && !object_.lazy &&
        needs_.first_object_with_kernels.empty()) {
      needs_.first_object_with_kernels = object_.name;
    }
    if (name.consume_front(kRegisterLinked)) {
      (undefined ? object_.module_ids : object_.linked_ids).emplace_back(name);
    }
  }

  LinkNeeds& needs_;
  DeviceObject object_;
  std::vector<StringRef> undefined_;  // They point into the bytes that are being scanned.
  bool shared_ = false;
  bool from_c_file_ = false;
  bool has_cxx_symbol_ = false;
};

// Looks only at the string tables, so that the rest of a large archive is never paged in.
bool Mentions(StringRef member, std::initializer_list<StringRef> parts) {
  if (!member.starts_with(kElfMagic) || member.size() < sizeof(Elf::Elf_Ehdr)) return true;
  Elf::Elf_Ehdr header;
  std::memcpy(&header, member.data(), sizeof header);
  if (header.e_shnum == 0) return true;  // Too many sections for this field.
  Elf::Elf_Shdr section;
  StringRef table = member.substr(header.e_shoff, header.e_shnum * sizeof section);
  for (; table.size() >= sizeof section; table = table.drop_front(sizeof section)) {
    std::memcpy(&section, table.data(), sizeof section);
    if (section.sh_type == llvm::ELF::SHT_STRTAB &&
        ContainsAny(member.substr(section.sh_offset, section.sh_size), parts)) {
      return true;
    }
  }
  return false;
}

void ScanArchive(StringRef file, const std::string& path, LinkNeeds& needs) {
  VisitMembers(file, path, [&](const std::string& name, StringRef bytes) {
    // Archive members are aligned to 2 bytes and the ELF reader needs 8, so a member must be copied
    // to be scanned. That is the costly part, so it is done only if the member mentions a GPU
    // language.
    needs.cxx = needs.cxx || Mentions(bytes, {StringRef("\0_Z", 3), "__cxa_", "__gxx_"});
    if (Mentions(bytes, {"cuda", "hip", "sycl", "_lto_slim"}))
      ObjectScanner(needs, name, /*lazy=*/true).Scan(bytes.str());
    return true;
  });
}

}  // namespace

void LinkNeeds::Merge(LinkNeeds other) {
  cxx |= other.cxx;
  runtime |= other.runtime;
  shared_runtime |= other.shared_runtime;
  has_runtime |= other.has_runtime;
  fatbin_bytes += other.fatbin_bytes;
  hip_runtime |= other.hip_runtime;
  sycl_runtime |= other.sycl_runtime;
  std::ranges::move(other.bundled_objects, std::back_inserter(bundled_objects));
  if (first_object_with_kernels.empty())
    first_object_with_kernels = other.first_object_with_kernels;
  std::ranges::move(other.device_objects, std::back_inserter(device_objects));
}

LinkNeeds ScanLinkInput(const std::string& path, const std::string& name, bool lazy) {
  LinkNeeds needs;
  // Most inputs are small, and a link may have thousands: those take three system calls each. pread
  // also leaves a pipe's contents to the linker.
  alignas(8) std::array<char, 32768> start;
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  const ssize_t size = pread(file.get(), start.data(), start.size(), 0);
  if (size <= 0) return needs;
  StringRef bytes(start.data(), size);
  std::unique_ptr<llvm::MemoryBuffer> whole;
  if (bytes.size() == start.size()) {
    whole = MapFile(path).value_or(nullptr);
    if (whole) bytes = whole->getBuffer();
  }
  if (IsArchive(bytes)) {
    ScanArchive(bytes, path, needs);
  } else if (StartsWithAny(bytes, {"\177ELF", "BC\xC0\xDE"})) {
    ObjectScanner(needs, name, lazy).Scan(bytes);
  } else {
    needs.is_script = !bytes.contains('\0');
  }
  return needs;
}

}  // namespace gpucc
