#include "lib/formats/ptx.h"

namespace gpucc {

std::string FixPtxFiles(StringRef ptx, const std::function<std::string(StringRef path)>& rename) {
  if (!ptx.contains(".file")) return ptx.str();
  Words lines;
  for (const StringRef line : llvm::split(ptx, '\n')) {
    lines.emplace_back(line);
    if (!line.ltrim().starts_with(".file") || line.count('"') < 2) continue;
    const auto [before, rest] = line.split('"');
    const auto [path, after] = rest.rsplit('"');
    lines.back() = Concat(before, '"', rename(path), '"', after.empty() ? ", 1, 0" : after);
  }
  return llvm::join(lines, "\n");
}

}  // namespace gpucc
