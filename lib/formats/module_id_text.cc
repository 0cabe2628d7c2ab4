#include "lib/formats/module_id_text.h"

#include "lib/support/find_word.h"
#include "lib/support/hash.h"

namespace gpucc {
namespace {

constexpr StringRef kSuffix = "_gpucc";
constexpr size_t kDigits = 20;

// gcc's hash of a name is its characters, read as a number in this base, modulo 2 to the 32. So two
// parts with equal length and hash can be swapped within any name.
constexpr uint32_t kBase = 67;
// The last digits of an id, which are chosen to make its hash zero.
constexpr size_t kCheckDigits = 6;

// Gives nothing if that takes characters which are not hexadecimal digits.
std::optional<std::string> WithCheckDigits(std::string digits) {
  digits.resize(kDigits, '0');
  uint32_t hash = 0;
  for (const char c : digits) hash = hash * kBase + c;
  uint32_t missing = -hash;
  for (size_t i = kDigits; i-- > kDigits - kCheckDigits; missing /= kBase) {
    digits[i] = static_cast<char>('0' + missing % kBase);
    if (!StringRef("0123456789abcdef").contains(digits[i])) return std::nullopt;
  }
  return digits;
}

}  // namespace

std::string MakeModuleId(ArrayRef<std::string> parts) {
  constexpr size_t kFreeDigits = kDigits - kCheckDigits;
  // About one number in 2,000 has check digits. An odd stride reaches every number.
  constexpr uint64_t kStride = 0x9e3779b97f4a7c15;
  for (uint64_t number = std::stoull(HashWords(parts).substr(0, 16), nullptr, 16);;
       number += kStride) {
    const std::string start = llvm::utohexstr(number >> (64 - 4 * kFreeDigits), true, kFreeDigits);
    if (const auto digits = WithCheckDigits(start)) return Concat("_", *digits, kSuffix);
  }
}

std::string PlaceholderModuleId() {
  static const std::string placeholder = MakeModuleId({"placeholder"});
  return placeholder;
}

StringRef ModuleIdIn(StringRef text) {
  constexpr StringRef kStart = "namespace _GLOBAL__N_";
  const size_t at = FindWord(text, kStart);
  if (at == StringRef::npos) return "";
  const StringRef id = text.substr(at + kStart.size(), 1 + kDigits + kSuffix.size());
  return id.ends_with(kSuffix) ? id : "";
}

}  // namespace gpucc
