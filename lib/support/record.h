// A list of byte strings as one byte string. Records nest.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

std::string PackRecord(ArrayRef<std::string> fields);
void AppendField(std::string& record, StringRef field);

// Both give nothing unless all of `bytes` is a record. The first one's fields point into `bytes`.
std::optional<std::vector<StringRef>> SplitRecord(StringRef bytes, size_t max_fields = SIZE_MAX);
std::optional<Words> UnpackRecord(StringRef bytes, size_t max_fields = SIZE_MAX);

}  // namespace gpucc
