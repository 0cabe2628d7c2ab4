// A read set: what a compile turned out to read, beyond the inputs that its actions declare. It
// lets the cache tell later whether the compile would read the same again.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

struct ReadSet {
  Words sources;  // With the headers.
  Words search_dirs;
  Words tools;
  Words macro_options;
  // Set if asm statements go from `sources` straight to the assembler, with no text in between.
  bool assembles_sources = false;
  std::string why_incomplete;
};

Status WriteReadSet(const std::string& path, const ReadSet& set);
bool IsReadSet(StringRef bytes);
// The union of the sets in those files. Fails, saying why, if one is incomplete.
StatusOr<ReadSet> LoadReadSets(ArrayRef<std::string> paths);

}  // namespace gpucc
