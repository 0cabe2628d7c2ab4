#include "lib/support/find_word.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace gpucc {
namespace {

using Block = char __attribute__((vector_size(16)));

Block BlockAt(const char* bytes) {
  Block block;
  std::memcpy(&block, bytes, sizeof block);
  return block;
}

}  // namespace

size_t FindWord(StringRef text, StringRef word, size_t from) {
  if (word.size() < 2 || from > text.size()) return text.find(word, from);
  // A block is searched in full only if the word's first, middle and last byte all match at one of
  // its positions.
  const size_t middle = word.size() / 2;
  const size_t last = word.size() - 1;
  for (; from + last + sizeof(Block) <= text.size(); from += sizeof(Block)) {
    const char* start = text.data() + from;
    const auto alike = std::bit_cast<std::array<uint64_t, 2>>(
        (BlockAt(start) == word[0]) & (BlockAt(start + middle) == word[middle]) &
        (BlockAt(start + last) == word[last]));
    if ((alike[0] | alike[1]) == 0) continue;
    const size_t at = StringRef(start, last + sizeof(Block)).find(word);
    if (at != StringRef::npos) return from + at;
  }
  return text.find(word, from);
}

}  // namespace gpucc
