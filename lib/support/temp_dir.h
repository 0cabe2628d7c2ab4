#pragma once

#include <string>
#include <utility>

#include "lib/support/files.h"
#include "lib/support/status.h"

namespace gpucc {

// A private folder that the destructor removes with all it holds. Its path passes IsPlainWord, so
// it can be given to nvcc, which splits values at commas and hands them to a shell.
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
  Descriptor in_use_;  // A lock that tells RemoveAbandonedTempDirs to leave the folder alone.
};

// Removes this user's TempDirs in `parent` that a killed process left over an hour ago.
void RemoveAbandonedTempDirs(const std::string& parent);

}  // namespace gpucc
