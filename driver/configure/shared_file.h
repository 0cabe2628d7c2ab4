// A text file that people edit, in which `gpucc configure` owns the lines between two comments.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

class SharedFile {
 public:
  // A file that does not exist counts as empty.
  static StatusOr<SharedFile> Read(const std::string& path);

  // The file's text with `lines` as our own. Every other byte stays.
  std::string With(ArrayRef<std::string> lines) const;

  enum class Place { kElsewhere, kOwnLines, kAfterOwnLines };
  // For a setting's origin, which for a file is "PATH:LINE".
  Place PlaceOf(StringRef origin) const;

 private:
  std::string path_;
  std::string before_;
  std::string after_;
  std::string newline_ = "\n";
  // The numbers of the two comments' lines, or zero.
  int first_line_ = 0;
  int last_line_ = 0;
};

}  // namespace gpucc
