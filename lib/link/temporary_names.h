// Keeps a link's temporary files out of its messages and its side files. They are gone by the time
// that anyone reads those.
#pragma once

#include <string>

#include "lib/link/link_inputs.h"

namespace gpucc {

// The options with which the linker writes a file that names its inputs.
bool IsSideFileOption(const LinkerOption& option);

class TemporaryNames {
 public:
  TemporaryNames(std::string scratch, ObjectSources sources)
      : scratch_(std::move(scratch)), sources_(std::move(sources)) {}

  // Names a compiled object by its source, and any other temporary without its folder.
  std::string Rename(StringRef text) const;

  // A linker's --dependency-file without the temporaries. A build tool that misses a file named
  // there links again every time.
  std::string RemoveFromDepfile(StringRef rules) const;

  // Amends each file that `options` made the linker write: a depfile with RemoveFromDepfile, and
  // any other with Rename. `output` is the link's output, after which a map may be named.
  Status AmendSideFiles(ArrayRef<LinkerOption> options, const std::string& output) const;

 private:
  bool IsTemporary(StringRef path) const;

  std::string scratch_;
  ObjectSources sources_;
};

}  // namespace gpucc
