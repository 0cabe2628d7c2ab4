#include "lib/formats/module_id_names.h"

namespace gpucc {
namespace {

constexpr StringRef kDigits = "0123456789";

bool IsNameCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; }

// The least length of an id that starts `text`, or 0 if none does. gpucc's ids are
// _HASH_gpucc. nvcc's are _HASH_LENGTH_FILE_ and then a tail of no fixed length.
size_t LeastIdLength(StringRef text) {
  StringRef rest = text;
  if (!rest.consume_front("_")) return 0;
  const size_t hash_length = rest.take_while(llvm::isHexDigit).size();
  rest = rest.drop_front(hash_length);
  if (rest.consume_front("_gpucc")) return text.size() - rest.size();
  size_t file_length = 0;
  if (hash_length != 8 || !rest.consume_front("_") || rest.consumeInteger(10, file_length))
    return 0;
  return text.size() - rest.size() + file_length + 2;
}

// nvcc names a namespace after the module id, which is mangled as a decimal length, `marker` and
// the id. Replaces each of those by `replacement`.
std::string ReplaceNamespaces(StringRef name, StringRef marker, StringRef replacement) {
  std::string result;
  for (size_t at = 0; (at = name.find(marker)) != StringRef::npos;) {
    const size_t least = marker.size() + LeastIdLength(name.substr(at + marker.size()));
    // Reads the length backwards, and stops once it covers the id: any further digits are the end
    // of the name before it.
    size_t digits = 0;
    size_t length = 0;
    while (length < least && digits < at && llvm::isDigit(name[at - digits - 1])) {
      ++digits;
      llvm::to_integer(name.substr(at - digits, digits), length, 10);
    }
    const bool has_id = least > marker.size() && length >= least;
    result += has_id ? Concat(name.take_front(at - digits), replacement)
                     : name.take_front(at + marker.size()).str();
    name = name.substr(at + (has_id ? length : marker.size()));
  }
  return result + name.str();
}

// With relocatable code, a static NAME becomes __nv_static_LENGTH_ID_NAME.
std::string WithoutStaticPrefix(StringRef name) {
  constexpr StringRef kMarker = "__nv_static_";
  auto [before, after] = name.split(kMarker);
  size_t length = 0;
  if (after.consumeInteger(10, length) || LeastIdLength(after.substr(1)) == 0) return name.str();
  return Concat(before.rtrim(kDigits), WithoutStaticPrefix(after.substr(length + 2)));
}

std::string NameWithoutId(StringRef name) {
  // In names with these markers, all that follows the marker is the module id.
  for (const StringRef marker :
       {"__fatbinwrap", "__cudaRegisterLinkedBinary", "__static__", "__intern__"}) {
    if (const size_t at = name.find(marker);
        at != StringRef::npos &&
        (at == 0 || llvm::all_of(name.substr(at + marker.size()), llvm::isHexDigit))) {
      name = name.take_front(at + marker.size());
    }
  }
  std::string plain = WithoutStaticPrefix(name);
  plain = ReplaceNamespaces(plain, "_GLOBAL__N_", "12_GLOBAL__N_1");
  plain = ReplaceNamespaces(plain, "_INTERNAL", "9_INTERNAL");
  // A launch stub's name holds the kernel's whole mangled name, so its length counted the id.
  const size_t stub = plain.find("__device_stub_");
  if (plain == name || stub == std::string::npos) return plain;
  return Concat(StringRef(plain).take_front(stub).rtrim(kDigits), plain.substr(stub));
}

}  // namespace

std::string WithoutModuleIds(StringRef text) {
  std::string result;
  while (!text.empty()) {
    const StringRef gap = text.take_until(IsNameCharacter);
    const StringRef name = text.drop_front(gap.size()).take_while(IsNameCharacter);
    result += gap;
    result += name.contains('_') ? NameWithoutId(name) : name.str();
    text = text.drop_front(gap.size() + name.size());
  }
  return result;
}

}  // namespace gpucc
