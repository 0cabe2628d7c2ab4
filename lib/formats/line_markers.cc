#include "lib/formats/line_markers.h"

namespace gpucc {
namespace {

// Reads up to the closing quote, and leaves `text` after it.
std::string ConsumeQuotedName(StringRef& text) {
  std::string name;
  while (!text.empty() && !text.consume_front("\"")) {
    const bool escaped = text.consume_front("\\");
    unsigned octal = 0;
    if (escaped && text.size() >= 3 && llvm::to_integer(text.take_front(3), octal, 8)) {
      name += static_cast<char>(octal);
      text = text.drop_front(3);
    } else if (escaped && text.consume_front("n")) {
      name += '\n';
    } else {
      name += text.take_front();
      text = text.substr(1);
    }
  }
  return name;
}

}  // namespace

Words IncludedFiles(StringRef preprocessed) {
  Words files;
  for (size_t at = 0; (at = preprocessed.find('#', at + 1)) != StringRef::npos;) {
    // A file is entered at its first line, and flag 1 says so.
    StringRef line = preprocessed.substr(at);
    if (preprocessed[at - 1] != '\n' || !line.consume_front("# 1 \"")) continue;
    line = line.split('\n').first;
    std::string name = ConsumeQuotedName(line);
    if (line.starts_with(" 1") && !IsOneOf(name, {"<built-in>", "<command line>"})) {
      files.push_back(std::move(name));
    }
  }
  return files;
}

std::string QuoteForMarker(StringRef path) {
  const std::string escaped = ReplaceAll(ReplaceAll(path, "\\", "\\\\"), "\"", "\\\"");
  return Concat("\"", ReplaceAll(escaped, "\n", "\\n"), "\"");
}

}  // namespace gpucc
