#include "lib/support/hash.h"

#include "lib/support/files.h"
#include "llvm/Support/BLAKE3.h"

namespace gpucc {
namespace {

std::string Finish(llvm::BLAKE3& hasher) {
  return llvm::toHex(hasher.final<kDigestLength / 2>(), /*LowerCase=*/true);
}

}  // namespace

std::string HashText(StringRef text) {
  llvm::BLAKE3 hasher;
  hasher.update(text);
  return Finish(hasher);
}

std::string HashWords(ArrayRef<std::string> words) {
  llvm::BLAKE3 hasher;
  for (const std::string& word : words) {
    hasher.update(Concat(word.size(), ":"));
    hasher.update(word);
  }
  return Finish(hasher);
}

StatusOr<std::string> HashFile(const std::string& path) {
  GPUCC_ASSIGN(const auto file, MapFile(path));
  return HashText(file->getBuffer());
}

}  // namespace gpucc
