// A list of byte strings as one byte string. Records nest.
#pragma once

#include <optional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

std::string PackRecord(ArrayRef<std::string> fields);
// Gives nothing unless all of `bytes` is a record.
std::optional<Words> UnpackRecord(StringRef bytes);

}  // namespace gpucc
