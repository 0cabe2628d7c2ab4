// What `gpucc inspect` reads: objects, archives, fat binaries and cubins.

#include "lib/formats/elf.h"
#include "lib/formats/fatbin.h"
#include "lib/inspect/listing.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "tests/fuzz/target.h"

namespace gpucc::fuzz {
namespace {

namespace ELF = llvm::ELF;

void Check(StringRef input) {
  StatusOr<Inventory> found = TakeInventory(input.str(), "file");
  if (!found.ok()) return;
  Require(SortKernels(found->kernels, "stack").ok(), "kernels can be sorted");
  Require(found->kernels.empty() || !found->modules.empty(), "each kernel is in a module");
  Require(!StringRef(ListKernels({{"file", *found}})).contains('\033'), "names are printable");
  Require(static_cast<bool>(
              llvm::expectedToOptional(llvm::json::parse(ListKernelsAsJson({{"file", *found}})))),
          "the JSON is valid");
  Require(ListChanges(*found, *found) == "no kernel's resources changed\n", "a file equals itself");
}

template <typename T>
std::string BytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

// One kernel for sm_90, with 32 registers.
std::string SampleCubin() {
  using namespace std::string_literals;
  const std::string names = "\0.symtab\0.nv.info\0.text._Z1kv\0\0\0"s;
  const ELF::Elf64_Sym kernel{
      .st_name = 24, .st_info = ELF::STT_FUNC, .st_other = 0x10, .st_shndx = 4};
  const std::string symbols = BytesOf(ELF::Elf64_Sym{}) + BytesOf(kernel);
  const std::string info = "\4\x2f\x08\0\1\0\0\0\x20\0\0\0\3\x1b\xff\0"s;
  const size_t start = sizeof(ELF::Elf64_Ehdr);
  const size_t info_start = start + names.size() + symbols.size();
  const ELF::Elf64_Ehdr header{.e_ident = {0x7f, 'E', 'L', 'F', 2, 1, 1, 0x41, 8},
                               .e_type = ELF::ET_EXEC,
                               .e_machine = ELF::EM_CUDA,
                               .e_shoff = info_start + info.size(),
                               .e_flags = 90 << 8,
                               .e_shentsize = sizeof(ELF::Elf64_Shdr),
                               .e_shnum = 5,
                               .e_shstrndx = 1};
  const std::array<ELF::Elf64_Shdr, 5> sections = {{
      {},
      {0, ELF::SHT_STRTAB, 0, 0, start, names.size()},
      {1, ELF::SHT_SYMTAB, 0, 0, start + names.size(), symbols.size(), 1, 0, 8, sizeof(kernel)},
      {9, ELF::SHT_LOPROC, 0, 0, info_start, info.size()},
      {18, ELF::SHT_PROGBITS, 0, 0, start, 16},
  }};
  return BytesOf(header) + names + symbols + info + BytesOf(sections);
}

// `flags` and `size` are for a compressed image.
std::string SampleFatbin(uint64_t kind, const std::string& payload, uint64_t flags = 0,
                         uint64_t size = 0) {
  const std::array<uint64_t, 8> image = {kind | uint64_t{64} << 32,
                                         payload.size(),
                                         payload.size(),
                                         uint64_t{90} << 32,
                                         0,
                                         flags,
                                         0,
                                         size};
  return Concat(kFatbinMagic, BytesOf(uint32_t{16 << 16 | 1}),
                BytesOf(uint64_t{sizeof(image) + payload.size()}), BytesOf(image), payload);
}

std::string SampleArchive(const std::string& member) {
  return Concat("!<arch>\n", llvm::left_justify("k.cubin/", 48),
                llvm::left_justify(std::to_string(member.size()), 10), "`\n", member);
}

}  // namespace

Target Kernels() {
  const std::string lz4_text = "\x80.entry k";
  return {"kernels",
          Check,
          {SampleCubin(), SampleFatbin(2, SampleCubin()), SampleFatbin(1, lz4_text, 0x2000, 8),
           SampleArchive(SampleCubin())}};
}

}  // namespace gpucc::fuzz
