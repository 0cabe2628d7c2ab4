#include "lib/backends/nvcc/fatbin_embedding.h"

#include <cstring>

#include "lib/formats/elf.h"
#include "llvm/Support/Format.h"

namespace gpucc {
namespace {

// An array rather than asm: link-time optimisation neither renames nor keeps track of asm labels.
std::string ArrayDefinition(StringRef fatbin, StringRef section) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "static const unsigned long long fatbinData[] __attribute__((used, aligned(8), section(\""
      << section << "\"))) = {";
  for (size_t at = 0; at < fatbin.size(); at += 8) {
    uint64_t quad = 0;
    std::memcpy(&quad, fatbin.data() + at, std::min<size_t>(8, fatbin.size() - at));
    out << (at % 64 == 0 ? "\n" : "") << llvm::format_hex(quad, 0) << "ULL,";
  }
  out << "};\n";
  return text;
}

std::string EmptyDefinition(StringRef section) {
  return Concat(R"(__asm__(".pushsection )", section,
                R"(, \"a\"\n.balign 8\nfatbinData:\n.quad 0\n.popsection");)", "\n",
                "extern const unsigned long long fatbinData[];\n");
}

}  // namespace

std::string FatbinSource(std::optional<StringRef> fatbin, bool relocatable) {
  const StringRef section = CudaFatbinSection(relocatable);
  return Concat(
      "#pragma GCC system_header\n"
      "#include \"fatbinary_section.h\"\n"
      "#ifndef __FATIDNAME\n"
      "#define GPUCC_WRAPPER_NAME(id) __fatbinwrap##id\n"
      "#define __FATIDNAME(id) GPUCC_WRAPPER_NAME(id)\n"
      "#endif\n"
      "extern \"C\" {\n",
      fatbin ? ArrayDefinition(*fatbin, section) : EmptyDefinition(section),
      relocatable ? "extern const __fatBinC_Wrapper_t __FATIDNAME(__NV_MODULE_ID)"
                  : "static const __fatBinC_Wrapper_t __fatDeviceText",
      " __attribute__((aligned(8), section(FATBIN_CONTROL_SECTION_NAME))) =\n"
      "    {FATBINC_MAGIC, FATBINC_VERSION, fatbinData, 0};\n"
      "}\n");
}

StatusOr<std::string> InsertFatbin(std::string object, StringRef fatbin, bool relocatable) {
  // If the object holds LTO IR, the linker compiles that and ignores the section filled in here, so
  // the program would have no GPU code.
  const std::optional<Elf> elf = OpenElf(object);
  const bool has_ir = elf && llvm::any_of(Sections(*elf), [&](const Elf::Elf_Shdr& section) {
                        return StartsWithAny(NameOf(*elf, section), {".gnu.lto_", ".llvm.lto"});
                      });
  if (has_ir || SectionContents(object, CudaFatbinSection(relocatable)).size() != 8) {
    return Error("the host compiler's object has no place for the GPU code",
                 {"this happens when a wrapper script turns on link-time optimisation unseen",
                  "put -flto on gpucc's own command line"});
  }
  ReplaceSection(object, CudaFatbinSection(relocatable), fatbin);
  return object;
}

}  // namespace gpucc
