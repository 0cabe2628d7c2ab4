// Replacing several files as one change.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

struct NewText {
  std::string path;
  std::string text;
};

// Writes all or none. A file keeps its mode, and its owner where that is allowed. A symbolic link
// is followed, and a file that has the text already is not touched.
Status ReplaceFiles(ArrayRef<NewText> files);

}  // namespace gpucc
