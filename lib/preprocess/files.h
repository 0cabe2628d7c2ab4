// The files that any pass has looked for. Each is examined and read once.
#pragma once

#include <memory>

#include "lib/preprocess/source.h"
#include "lib/support/files.h"

namespace gpucc::preprocess {

struct File {
  std::string path;
  FileStamp stamp;
  std::unique_ptr<Source> source;  // Once it is read.
};

class Files {
 public:
  explicit Files(bool has_spaceship) : has_spaceship_(has_spaceship) {}

  // Null if there is none, or a folder. If `shorten` is set and the path without links is shorter,
  // the file goes by that.
  File* Find(StringRef path, bool shorten, Refusal& refusal);
  // Null after a refusal.
  const Source* Read(File& file, Refusal& refusal);
  // For text that is in no file.
  const Source* Adopt(std::string text, Refusal& refusal);

  size_t bytes_read() const { return bytes_read_; }

 private:
  StringRef Shortest(StringRef path);

  bool has_spaceship_;
  size_t bytes_read_ = 0;
  uint32_t next_part_ = 0;
  llvm::StringMap<std::unique_ptr<File>> files_;  // Null for one that is missing.
  llvm::StringMap<std::string> real_paths_;
  llvm::StringMap<std::unique_ptr<Source>> adopted_;
};

}  // namespace gpucc::preprocess
