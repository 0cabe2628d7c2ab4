#include "lib/support/tool_list.h"

#include "lib/support/files.h"
#include "lib/support/record.h"

namespace gpucc {
namespace {

constexpr StringRef kMagic = "\177gpucc tools\n";

}  // namespace

Status WriteToolList(const std::string& path, ArrayRef<std::string> programs) {
  return WriteFile(path, Concat(kMagic, PackRecord(programs)));
}

std::optional<Words> ParseToolList(StringRef bytes) {
  return bytes.consume_front(kMagic) ? UnpackRecord(bytes) : std::nullopt;
}

}  // namespace gpucc
