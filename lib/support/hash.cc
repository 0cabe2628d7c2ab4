#include "lib/support/hash.h"

#include "lib/support/files.h"
#include "lib/support/record.h"
#include "llvm/Support/BLAKE3.h"

namespace gpucc {

std::string HashText(StringRef text) {
  return llvm::toHex(llvm::BLAKE3::hash<kDigestLength / 2>(llvm::arrayRefFromStringRef(text)),
                     /*LowerCase=*/true);
}

std::string HashWords(ArrayRef<std::string> words) { return HashText(PackRecord(words)); }

StatusOr<std::string> HashFile(const std::string& path) {
  GPUCC_ASSIGN(const auto file, MapFile(path));
  return HashText(file->getBuffer());
}

}  // namespace gpucc
