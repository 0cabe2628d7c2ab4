#include "lib/support/record.h"

namespace gpucc {

// Each field is its length in decimal, a colon, and its bytes.
std::string PackRecord(ArrayRef<std::string> fields) {
  std::string bytes;
  for (const std::string& field : fields) {
    bytes += std::to_string(field.size());
    bytes += ':';
    bytes += field;
  }
  return bytes;
}

std::optional<Words> UnpackRecord(StringRef bytes, size_t max_fields) {
  Words fields;
  while (!bytes.empty()) {
    size_t size = 0;
    if (fields.size() == max_fields || bytes.consumeInteger(10, size) ||
        !bytes.consume_front(":") || size > bytes.size()) {
      return std::nullopt;
    }
    fields.emplace_back(bytes.take_front(size));
    bytes = bytes.drop_front(size);
  }
  return fields;
}

}  // namespace gpucc
