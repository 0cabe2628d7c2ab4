#include "lib/preprocess/files.h"

#include "lib/support/paths.h"
#include "llvm/Support/FileSystem.h"

namespace gpucc::preprocess {
namespace {

constexpr uint64_t kMaxFileSize = 8 << 20;  // So that line numbers fit into Token::line.

// Whether the path needs no escaping. Line markers, __FILE__ and make rules each escape other
// characters in their own way, so such paths are left to gcc.
bool IsPlain(StringRef path) {
  return llvm::all_of(path, [](char c) { return llvm::isPrint(c) && c != '"' && c != '\\'; });
}

}  // namespace

StringRef Files::Shortest(StringRef path) {
  std::string& real = real_paths_[path];
  if (real.empty() && (llvm::sys::fs::is_symlink_file(path) || !path.contains('/'))) {
    real = RealPath(path);
  } else if (real.empty()) {
    const StringRef folder = path.take_front(path.rfind('/') + 1);
    std::string& real_folder = real_paths_[folder];
    if (real_folder.empty()) real_folder = RealPath(folder);
    real = JoinPath(real_folder, path.drop_front(folder.size()));
  }
  return real.size() < path.size() ? real : path;
}

File* Files::Find(StringRef path, bool shorten, Refusal& refusal) {
  auto known = files_.find(path);
  if (known == files_.end()) {
    const std::optional<FileStamp> stamp = StampOf(path.str());
    const bool is_missing = stamp ? stamp->is_directory() : errno == ENOENT || errno == ENOTDIR;
    if (!is_missing && (!stamp || !stamp->is_regular() || !IsPlain(path))) {
      refusal.Because(Concat("'", path, "' is no plain file with a plain name"));
      return nullptr;
    }
    known = files_.try_emplace(path).first;
    if (!is_missing) known->second = std::make_unique<File>(File{path.str(), *stamp});
  }
  File* file = known->second.get();
  if (file == nullptr || !shorten) return file;
  return Find(Shortest(path), false, refusal);
}

const Source* Files::Read(File& file, Refusal& refusal) {
  if (!file.source && file.stamp.size <= kMaxFileSize) {
    if (StatusOr<std::string> text = ReadFile(file.path); text.ok()) {
      bytes_read_ += text->size();
      file.source = std::make_unique<Source>(*std::move(text), has_spaceship_, next_part_);
    }
  }
  if (file.source && file.source->is_understood()) return file.source.get();
  refusal.Because(Concat("'", file.path, "' is unusual"));
  return nullptr;
}

const Source* Files::Adopt(std::string text, Refusal& refusal) {
  std::unique_ptr<Source>& source = adopted_[text];
  if (!source) source = std::make_unique<Source>(std::move(text), has_spaceship_, next_part_);
  if (source->is_understood()) return source.get();
  refusal.Because("a macro on the command line is unusual");
  return nullptr;
}

}  // namespace gpucc::preprocess
