#include "lib/support/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <limits>

#include "lib/support/interrupt.h"
#include "lib/support/paths.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

namespace gpucc {
namespace {

int64_t Nanoseconds(const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

// Stops once more than `max_bytes` have been read.
StatusOr<std::string> ReadUpTo(const std::string& path, size_t max_bytes) {
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat info{};
  if (!file || fstat(file.get(), &info) != 0) return FileError("read", path, LastError());
  std::string data;
  data.reserve(std::min<size_t>(info.st_size, max_bytes));
  std::array<char, 65536> block;
  while (data.size() <= max_bytes) {
    const ssize_t count = read(file.get(), block.data(), block.size());
    if (count == 0) break;
    if (count > 0) {
      data.append(block.data(), count);
    } else if (errno != EINTR || WasInterrupted()) {
      return FileError("read", path, LastError());
    }
  }
  return data;
}

std::error_code WriteAndClose(int fd, StringRef data) {
  std::error_code error = WriteAll(fd, data) ? std::error_code() : LastError();
  if (close(fd) != 0 && !error) error = LastError();
  return error;
}

}  // namespace

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

bool FileStamp::is_directory() const { return S_ISDIR(mode); }
bool FileStamp::is_regular() const { return S_ISREG(mode); }

std::string FileStamp::ToString() const {
  return Concat(size, " ", inode, " ", modified_ns, " ", changed_ns);
}

std::optional<FileStamp> StampOf(const std::string& path) {
  struct stat info{};
  if (stat(path.c_str(), &info) != 0) return std::nullopt;
  return FileStamp{static_cast<uint64_t>(info.st_size), info.st_ino, Nanoseconds(info.st_mtim),
                   Nanoseconds(info.st_ctim), info.st_mode};
}

bool Exists(const std::string& path) { return StampOf(path).has_value(); }

bool IsDirectory(const std::string& path) { return llvm::sys::fs::is_directory(path); }
bool IsRegularFile(const std::string& path) { return llvm::sys::fs::is_regular_file(path); }

bool IsExecutable(const std::string& path) {
  return IsRegularFile(path) && access(path.c_str(), X_OK) == 0;
}

bool IsSameFile(const std::string& a, const std::string& b) {
  return llvm::sys::fs::equivalent(a, b);
}

Words ListDirectory(const std::string& path) {
  Words names;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(path, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error)) {
    names.push_back(FileName(entry->path()));
  }
  llvm::sort(names);
  return names;
}

Words PathsIn(const std::string& folder, StringRef prefix) {
  Words paths;
  for (const std::string& name : ListDirectory(folder)) {
    if (name.starts_with(prefix)) paths.push_back(JoinPath(folder, name));
  }
  return paths;
}

Status CreateDirectories(const std::string& path) {
  const std::error_code error = llvm::sys::fs::create_directories(path);
  return error ? FileError("create the folder", path, error) : OkStatus();
}

StatusOr<std::string> ReadFile(const std::string& path) {
  return ReadUpTo(path, std::numeric_limits<size_t>::max());
}

StatusOr<std::unique_ptr<llvm::MemoryBuffer>> MapFile(const std::string& path) {
  auto buffer =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!buffer) return FileError("read", path, buffer.getError());
  return std::move(*buffer);
}

StatusOr<std::string> ReadTextFile(const std::string& path, size_t max_bytes) {
  GPUCC_ASSIGN(std::string text, ReadUpTo(path, max_bytes));
  if (text.size() > max_bytes) {
    return Error(Concat("'", path, "' is larger than the limit of ", max_bytes >> 20, " MiB"));
  }
  const Advice resave = {.hint = "save it as UTF-8"};
  if (const ArrayRef<char> bytes(text.data(), text.size()); llvm::hasUTF16ByteOrderMark(bytes)) {
    std::string utf8;
    if (bytes.size() % 2 != 0 || !llvm::convertUTF16ToUTF8String(bytes, utf8)) {
      return Error(Concat("'", path, "' is not valid UTF-16"), resave);
    }
    text = std::move(utf8);
  }
  StringRef body = text;
  if (body.contains('\0')) return Error(Concat("'", path, "' holds NUL bytes"), resave);
  body.consume_front("\xEF\xBB\xBF");
  return ReplaceAll(body, "\r\n", "\n");
}

bool WriteAll(int fd, StringRef data) {
  while (!data.empty()) {
    const ssize_t count = write(fd, data.data(), data.size());
    if (count >= 0) {
      data = data.drop_front(count);
    } else if (errno == EAGAIN) {
      usleep(1000);  // Another process made a shared terminal or pipe non-blocking.
    } else if (errno != EINTR || WasInterrupted()) {
      return false;
    }
  }
  return true;
}

Status WriteFile(const std::string& path, StringRef data) {
  const int fd = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  const std::error_code error = fd < 0 ? LastError() : WriteAndClose(fd, data);
  return error ? FileError("write", path, error) : OkStatus();
}

Status EditFile(const std::string& path, llvm::function_ref<std::string(StringRef)> edit) {
  GPUCC_ASSIGN(const auto file, MapFile(path));
  const std::string text = edit(file->getBuffer());
  RemoveRegularFile(path);  // Rewriting it in place would make ext4 flush it to disk on close.
  return WriteFile(path, text);
}

Status WriteFileAtomically(const std::string& path, StringRef data) {
  if (IsOneOf(path, {"-", "/dev/stdout"})) {
    return WriteAll(STDOUT_FILENO, data) ? OkStatus() : FileError("write", path, LastError());
  }
  struct stat info{};
  const bool exists = lstat(path.c_str(), &info) == 0;
  if (exists && !S_ISREG(info.st_mode)) return WriteFile(path, data);

  int fd = -1;
  std::string temporary;
  do {
    temporary = JoinPath(ParentPath(path), Concat(".gpucc-", RandomName()));
    fd = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (fd < 0 && errno == EEXIST);
  if (fd < 0) {
    // A writable file can sit in a folder that is not.
    return exists && errno == EACCES ? WriteFile(path, data)
                                     : FileError("write", path, LastError());
  }
  std::error_code error = WriteAndClose(fd, data);
  if (!error) error = llvm::sys::fs::rename(temporary, path);
  if (!error) return OkStatus();
  unlink(temporary.c_str());
  return FileError("write", path, error);
}

Status CopyFile(const std::string& from, const std::string& to) {
  GPUCC_ASSIGN(const auto file, MapFile(from));
  return WriteFileAtomically(to, file->getBuffer());
}

void RemoveRegularFile(const std::string& path) {
  struct stat info{};
  if (lstat(path.c_str(), &info) == 0 && S_ISREG(info.st_mode)) unlink(path.c_str());
}

}  // namespace gpucc
