#pragma once

#include <string>
#include <utility>

#include "lib/support/status.h"

namespace gpucc {

// A private folder that is removed with all it holds. Its path is a plain word, so nvcc may see it.
class TempDir {
 public:
  static StatusOr<TempDir> Create();

  TempDir(TempDir&& other) noexcept : path_(std::exchange(other.path_, "")) {}
  TempDir& operator=(TempDir&&) = delete;
  ~TempDir();

  const std::string& path() const { return path_; }

 private:
  explicit TempDir(std::string path) : path_(std::move(path)) {}

  std::string path_;
};

}  // namespace gpucc
