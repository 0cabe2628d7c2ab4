#include "driver/configure/shared_file.h"

#include "lib/support/files.h"
#include "llvm/Support/ConvertUTF.h"

namespace gpucc {
namespace {

constexpr StringRef kBegin = "# BEGIN gpucc configure";
constexpr StringRef kEnd = "# END gpucc configure";
constexpr StringRef kByteOrderMark = "\xEF\xBB\xBF";

// The first line's ending, or empty.
StringRef FirstNewline(StringRef text) {
  const StringRef rest = text.substr(text.find_first_of("\r\n"));
  return rest.take_front(rest.starts_with("\r\n") ? 2 : 1);
}

StatusOr<std::string> ReadIfPresent(const std::string& path) {
  if (!Exists(path)) return "";
  if (!IsRegularFile(path))
    return Error(Concat("'", path, "' is not a regular file"), {.hint = "move it away"});
  GPUCC_ASSIGN(std::string text, ReadFile(path));
  if (StringRef(text).contains('\0') ||
      llvm::hasUTF16ByteOrderMark(ArrayRef(text.data(), text.size()))) {
    return Error(Concat("'", path, "' is not UTF-8 text"), {.hint = "save it as UTF-8"});
  }
  return text;
}

}  // namespace

StatusOr<SharedFile> SharedFile::Read(const std::string& path) {
  GPUCC_ASSIGN(const std::string text, ReadIfPresent(path));
  SharedFile file;
  file.path_ = path;
  StringRef rest = text;
  if (rest.consume_front(kByteOrderMark)) file.before_ = kByteOrderMark.str();
  if (!FirstNewline(rest).empty()) file.newline_ = FirstNewline(rest).str();

  const auto unpaired = [&](int number) {
    return Error(
        Concat(path, ":", number, ": cannot tell which lines are those of 'gpucc configure'"),
        {.hint = Concat("leave one '", kBegin, "' before them and one '", kEnd,
                        "' after them, or delete them all")});
  };
  for (int number = 1; !rest.empty(); ++number) {
    const StringRef content = rest.take_front(rest.find_first_of("\r\n"));
    const StringRef line = rest.take_front(content.size() + FirstNewline(rest).size());
    rest = rest.drop_front(line.size());
    if (content.ltrim().starts_with(kBegin)) {
      if (file.first_line_ != 0) return unpaired(number);
      file.first_line_ = number;
    } else if (content.trim() == kEnd) {
      if (file.first_line_ == 0 || file.last_line_ != 0) return unpaired(number);
      file.last_line_ = number;
    } else if (file.first_line_ == 0) {
      file.before_ += line;
    } else if (file.last_line_ != 0) {
      file.after_ += line;
    }
  }
  if (file.first_line_ != 0 && file.last_line_ == 0) return unpaired(file.first_line_);
  return file;
}

std::string SharedFile::With(ArrayRef<std::string> lines) const {
  std::string text = before_;
  if (first_line_ == 0 && !text.empty() && text != kByteOrderMark) {
    if (text.back() != '\n' && text.back() != '\r') text += newline_;
    text += newline_;
  }
  text += Concat(kBegin, " (a rerun replaces these lines)", newline_);
  for (const std::string& line : lines) text += line + newline_;
  return Concat(text, kEnd, newline_, after_);
}

SharedFile::Place SharedFile::PlaceOf(StringRef origin) const {
  const auto [path, digits] = origin.rsplit(':');
  int number = 0;
  if (first_line_ == 0 || !llvm::to_integer(digits, number, 10) || number < first_line_ ||
      !IsSameFile(path.str(), path_)) {
    return Place::kElsewhere;
  }
  return number <= last_line_ ? Place::kOwnLines : Place::kAfterOwnLines;
}

}  // namespace gpucc
