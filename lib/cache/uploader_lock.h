// The lock that allows one uploader for each destination, and shows whether any is running.
//
// All use one empty file, and lock single bytes of it: an uploader has the byte that stands for its
// destination to itself, and shares byte 0 for as long as it lives. So no lock files pile up as
// credentials change. These are fcntl's "open file description" locks, which a child process
// inherits, and which end when their last holder does, however it dies.
#pragma once

#include <string>

#include "lib/support/files.h"

namespace gpucc {

class UploaderLock {
 public:
  static StatusOr<UploaderLock> Open(const std::string& path, const std::string& destination);
  // For a file that was inherited with its locks.
  UploaderLock(Descriptor file, const std::string& destination);

  // False if the destination has an uploader already.
  StatusOr<bool> TryToTake();
  // Lets another uploader start. This one still counts as running until the file is closed.
  void Release();

  static bool IsAnyUploaderRunning(const std::string& path);

  const Descriptor& file() const { return file_; }

 private:
  Descriptor file_;
  int64_t byte_;
};

}  // namespace gpucc
