#include "lib/options/response_files.h"

#include "lib/support/files.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

// Reading a file costs at least this much of the budget, which bounds the number of files.
constexpr size_t kBytesPerFile = 4096;

struct Expansion {
  Words result;
  Words open_files;
  size_t bytes_read = 0;

  Status Add(ArrayRef<std::string> words) {
    for (const std::string& word : words) {
      if (word.starts_with('@') && Exists(word.substr(1))) {
        GPUCC_TRY(AddFile(word.substr(1)));
      } else {
        result.push_back(word);
      }
    }
    return OkStatus();
  }

  Status AddFile(const std::string& path) {
    if (llvm::any_of(open_files, [&](auto& open) { return IsSameFile(open, path); })) {
      return Error(Concat("response file '", path, "' includes itself"),
                   {.note = Concat("through ", llvm::join(open_files, " -> "), " -> ", path),
                    .hint = Concat("remove '@", path, "' from '", open_files.back(), "'")});
    }
    if (open_files.size() == kMaxResponseDepth) {
      return Error(
          Concat("response file '", path, "' is nested over ", kMaxResponseDepth, " deep"));
    }
    GPUCC_ASSIGN(const std::string text, ReadTextFile(path, kMaxResponseBytes));
    bytes_read += std::max(text.size(), kBytesPerFile);
    if (bytes_read > kMaxResponseBytes) {
      return Error(
          Concat("response files exceed ", kMaxResponseBytes >> 20, " MiB at '", path, "'"));
    }
    open_files.push_back(path);
    GPUCC_TRY(Add(SplitResponseText(text)));
    open_files.pop_back();
    return OkStatus();
  }
};

}  // namespace

StatusOr<Words> ExpandResponseFiles(ArrayRef<std::string> words) {
  Expansion expansion;
  GPUCC_TRY(expansion.Add(words));
  return std::move(expansion.result);
}

}  // namespace gpucc
