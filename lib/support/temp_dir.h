#pragma once

#include <string>
#include <utility>

#include "lib/support/files.h"
#include "lib/support/status.h"

namespace gpucc {

// A private folder that is removed with all it holds. Its path is a plain word, so nvcc may see it.
class TempDir {
 public:
  static StatusOr<TempDir> Create();

  TempDir(TempDir&& other) noexcept
      : path_(std::exchange(other.path_, "")), in_use_(std::move(other.in_use_)) {}
  TempDir& operator=(TempDir&&) = delete;
  ~TempDir();

  const std::string& path() const { return path_; }

 private:
  explicit TempDir(std::string path);

  std::string path_;
  Descriptor in_use_;  // A locked file in it.
};

// Removes this user's TempDirs in `parent` that a killed process left over an hour ago.
void RemoveAbandonedTempDirs(const std::string& parent);

}  // namespace gpucc
