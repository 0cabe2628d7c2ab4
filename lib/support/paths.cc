#include "lib/support/paths.h"

#include <random>

#include "lib/support/files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

namespace gpucc {

using PathBuffer = llvm::SmallString<256>;

std::string JoinPath(StringRef folder, StringRef name) {
  if (folder.empty() || name.starts_with("/")) return name.str();
  return Concat(folder, folder.ends_with("/") ? "" : "/", name);
}

std::string ParentPath(StringRef path) { return llvm::sys::path::parent_path(path).str(); }
std::string FileName(StringRef path) { return llvm::sys::path::filename(path).str(); }
std::string Stem(StringRef path) { return llvm::sys::path::stem(path).str(); }
std::string Extension(StringRef path) { return llvm::sys::path::extension(path).str(); }

std::string WithExtension(StringRef path, StringRef extension) {
  return Concat(path.drop_back(Extension(path).size()), extension);
}

std::string RealPath(StringRef path) {
  PathBuffer real;
  return llvm::sys::fs::real_path(path, real) ? path.str() : real.str().str();
}

std::string AbsolutePath(StringRef path) {
  PathBuffer absolute(path.starts_with("/") ? path.str() : JoinPath(WorkingDirectory(), path));
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/false);
  return absolute.str().str();
}

std::string PlainPath(StringRef path) {
  PathBuffer plain(path);
  llvm::sys::path::remove_dots(plain, /*remove_dot_dot=*/true);
  return plain.str().str();
}

bool IsWithin(StringRef path, StringRef folder) {
  return !folder.empty() && path.consume_front(folder.rtrim('/')) &&
         (path.empty() || path.front() == '/');
}

std::optional<std::string> PathBelow(StringRef path, StringRef folder) {
  if (folder.empty()) return std::nullopt;
  const std::string spelling = IsWithin(path, folder) ? folder.str() : RealPath(folder);
  if (!IsWithin(path, spelling)) return std::nullopt;
  return path.substr(spelling.size()).str();
}

std::string WorkingDirectory() {
  PathBuffer path;
  return llvm::sys::fs::current_path(path) ? "." : path.str().str();
}

std::string OwnExecutable() {
  static const std::string path = llvm::sys::fs::getMainExecutable("gpucc", nullptr);
  return path;
}

Words FindPrograms(StringRef name, const std::string& search_path) {
  if (name.contains('/')) return IsExecutable(name.str()) ? Words{name.str()} : Words{};
  Words found;

  for (const StringRef folder : llvm::split(search_path, ':')) {
    std::string path = JoinPath(folder.empty() ? "." : folder, name);
    if (IsExecutable(path)) found.push_back(std::move(path));
  }
  return found;
}

std::string RandomName() {
  std::random_device source;
  return Concat(llvm::format_hex_no_prefix(source(), 8), llvm::format_hex_no_prefix(source(), 8));
}

}  // namespace gpucc
