#include "lib/preprocess/headers.h"

namespace gpucc::preprocess {
namespace {

constexpr int64_t kSecond = 1'000'000'000;

}  // namespace

Headers::Headers(const Dialect& dialect, Files& files, Refusal& refusal)
    : dialect_(dialect), files_(files), refusal_(refusal) {
  for (const Folder& folder : dialect.folders) chain_.push_back({folder.path, folder.system});
  for (size_t i = 1; i < chain_.size(); ++i) chain_[i - 1].next = &chain_[i];
  if (dialect.first_for_angles < chain_.size()) {
    for_quotes_ = &chain_.front();
    for_angles_ = &chain_[dialect.first_for_angles];
  } else {
    refusal.Because("gcc lists no folders for headers");
  }
}

const Directory* Headers::Beside(StringRef path, System system) {
  const auto [entry, is_new] = beside_.try_emplace(path.take_front(path.rfind('/') + 1));
  if (is_new) entry->second = {entry->first(), system, for_quotes_};
  return &entry->second;
}

Header* Headers::Try(StringRef name, const Directory* directory) {
  const StringRef folder = directory != nullptr ? directory->path : "";
  const bool shorten =
      dialect_.shortens_system_paths && directory != nullptr && directory->system != System::kNo;
  const char* slash = folder.empty() || folder.ends_with("/") ? "" : "/";
  File* file = files_.Find((folder + slash + name).str(), shorten, refusal_);
  return file != nullptr ? &headers_.emplace_back(Header{file, directory}) : nullptr;
}

// As in gcc, a search that reaches the first folder for quotes or for angles shares its Header with
// the searches that start there. That decides whether an include guard skips the file.
Header* Headers::Find(StringRef name, const Directory* start) {
  if (name.starts_with("/")) start = nullptr;
  auto& known = found_[name];
  llvm::SmallVector<const Directory*, 3> starts;
  Header* header = nullptr;
  const Directory* directory = start;
  do {
    if (directory == start || directory == for_quotes_ || directory == for_angles_) {
      const auto earlier = llvm::find_if(known, [&](auto& e) { return e.first == directory; });
      if (earlier != known.end()) {
        header = earlier->second;
        break;
      }
      starts.push_back(directory);
    }
    header = Try(name, directory);
    if (directory != nullptr) directory = directory->next;
  } while (header == nullptr && directory != nullptr);
  for (const Directory* passed : starts) known.emplace_back(passed, header);
  return header;
}

void Headers::AllowOnce(const Header& header) {
  allowed_once_.emplace(header.file->stamp.size, header.file);
}

bool Headers::IsSkipped(const Header& header) {
  if (header.guard != nullptr && header.guard->macro != nullptr) return true;
  File& file = *header.file;
  const auto [first, last] = allowed_once_.equal_range(file.stamp.size);
  return std::any_of(first, last, [&](const auto& entry) {
    const File& other = *entry.second;
    if (&other == &file) return true;
    if (other.stamp.modified_ns / kSecond != file.stamp.modified_ns / kSecond) return false;
    const Source* source = files_.Read(file, refusal_);
    if (source == nullptr || source->text() != other.source->text()) return false;
    if (ReadFile(file.path) != ReadFile(other.path)) refusal_.Because("two headers nearly match");
    return true;
  });
}

}  // namespace gpucc::preprocess
