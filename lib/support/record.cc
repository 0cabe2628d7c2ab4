#include "lib/support/record.h"

namespace gpucc {

// Each field is its length in decimal, a colon, and its bytes.
void AppendField(std::string& record, StringRef field) {
  record.append(std::to_string(field.size())).append(":").append(field);
}

std::string PackRecord(ArrayRef<std::string> fields) {
  std::string record;
  for (const std::string& field : fields) AppendField(record, field);
  return record;
}

std::optional<std::vector<StringRef>> SplitRecord(StringRef bytes, size_t max_fields) {
  std::vector<StringRef> fields;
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

std::optional<Words> UnpackRecord(StringRef bytes, size_t max_fields) {
  const std::optional<std::vector<StringRef>> fields = SplitRecord(bytes, max_fields);
  if (!fields) return std::nullopt;
  return Words(fields->begin(), fields->end());
}

}  // namespace gpucc
