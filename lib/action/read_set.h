// A read set: what a compile turned out to read, beyond the inputs that its actions declare. It
// lets the cache tell later whether the compile would read the same again.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

struct ReadSet {
  Words sources;  // The source file and every header.
  Words search_dirs;
  Words tools;
  Words macro_options;
  // Set if no preprocessed text exists to be searched for .incbin and .include, which make the
  // assembler read further files. The fingerprint then searches `sources` for them.
  bool assembles_sources = false;
  std::string why_incomplete;
  // Set for a compile by gcc, which takes NAME.gch in place of a header NAME without saying so.
  bool takes_precompiled_headers = false;
  Words forced_includes;
};

Status WriteReadSet(const std::string& path, const ReadSet& set);
bool IsReadSet(StringRef bytes);
// The union of the sets in those files. Fails, saying why, if one is incomplete.
StatusOr<ReadSet> LoadReadSets(ArrayRef<std::string> paths);

}  // namespace gpucc
