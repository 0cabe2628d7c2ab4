// Reading, writing and inspecting files.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "lib/support/status.h"
#include "llvm/Support/MemoryBuffer.h"

namespace gpucc {

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_;
};

// A file's size, inode, times and mode from stat(2). Writing or replacing the file changes them, so
// equal stamps stand in for comparing contents.
struct FileStamp {
  uint64_t size = 0;
  uint64_t inode = 0;
  int64_t modified_ns = 0;
  int64_t changed_ns = 0;
  uint32_t mode = 0;

  bool operator==(const FileStamp&) const = default;
  bool is_directory() const;
  bool is_regular() const;
  std::string ToString() const;
};

// These follow symbolic links.
std::optional<FileStamp> StampOf(const std::string& path);
bool Exists(const std::string& path);
bool IsDirectory(const std::string& path);
bool IsRegularFile(const std::string& path);
bool IsExecutable(const std::string& path);
bool IsSameFile(const std::string& a, const std::string& b);

// The names in a folder, sorted; none if it cannot be read.
Words ListDirectory(const std::string& path);
// The paths of those whose names start with `prefix`.
Words PathsIn(const std::string& folder, StringRef prefix = "");
Status CreateDirectories(const std::string& path);

// "-" is standard input.
StatusOr<std::string> ReadFile(const std::string& path);
// For large files that nothing else is writing.
StatusOr<std::unique_ptr<llvm::MemoryBuffer>> MapFile(const std::string& path);
// For files that people edit: gives UTF-8 with no byte-order mark and no CR before a line feed.
StatusOr<std::string> ReadTextFile(const std::string& path, size_t max_bytes);

bool WriteAll(int fd, StringRef data);
Status WriteFile(const std::string& path, StringRef data);
// Replaces the file's contents by what `edit` makes of them.
Status EditFile(const std::string& path, llvm::function_ref<std::string(StringRef)> edit);
// Leaves either the whole new file or the old state. Devices, pipes and symbolic links are written
// through, as a compiler would, and "-" is standard output.
Status WriteFileAtomically(const std::string& path, StringRef data);
// Writes `to` as WriteFileAtomically does.
Status CopyFile(const std::string& from, const std::string& to);
// Removes a regular file, and nothing else: an output may be /dev/null.
void RemoveRegularFile(const std::string& path);

}  // namespace gpucc
