#include "lib/warm/prefix_text.h"

#include "lib/formats/code_lines.h"
#include "lib/support/hash.h"

namespace gpucc::warm {
namespace {

// Each boundary costs a round trip to the front end, which parses this much in about 20 ms.
constexpr size_t kMinBytesBetweenBoundaries = 32 << 10;

bool MayEndDeclaration(StringRef line) {
  line = line.rtrim();
  return line.empty() || line.starts_with("#") || StringRef(";{}").contains(line.back());
}

// cudafe++ copies some templates, such as deleted ones, token by token, with as many line breaks
// between two tokens as its input has there. So only the gap that an #include leaves between
// declarations may get shorter.
void AppendGap(StringRef previous, const CodeLine& line, StringRef file, std::string& text) {
  if (line.gap == CodeLine::kOnlyBlankLines) {
    text.append(line.gap_lines, '\n');
    return;
  }
  if (!previous.empty() && !(line.gap_has_include && MayEndDeclaration(previous)))
    text.append(line.gap_lines - 1, '\n');
  (text += "# ") += std::to_string(line.number);
  if (line.gap == CodeLine::kMarkerWithFile) ((text += ' ') += file) += line.system_flags;
  text += '\n';
}

void AddBoundary(PrefixText& result, bool enters_main_file) {
  const Boundary& last = result.boundaries.back();
  const std::string added = HashText(StringRef(result.text).substr(last.offset));
  result.boundaries.push_back(
      {result.text.size(), HashWords({last.digest, added}), enters_main_file});
}

}  // namespace

std::optional<PrefixText> MakePrefixText(StringRef text, const PrefixOptions& options) {
  const StringRef main_file = MainFileOf(text);
  if (main_file.empty()) return std::nullopt;
  std::string new_name =
      options.main_file.empty() ? main_file.str() : Concat('"', options.main_file, '"');
  PrefixText result{.boundaries = {{0, options.family}}};
  result.text.reserve(text.size());
  if (!options.keeps_markers) result.text = Concat("# 1 ", new_name, "\n");
  if (options.renames == PrefixOptions::kFirstMarker) new_name = main_file;

  StringRef file = main_file;
  StringRef previous;
  const char* gap = text.begin();
  const bool is_followed = ForEachCodeLine(text, [&](const CodeLine& line) {
    if (line.file != std::exchange(file, line.file)) {
      const bool is_far =
          result.text.size() - result.boundaries.back().offset >= kMinBytesBetweenBoundaries;
      if ((is_far || file == main_file) && (!options.may_cut || options.may_cut(line.text.begin())))
        AddBoundary(result, file == main_file);
      if (options.renames == PrefixOptions::kBeforeHeaders && !file.starts_with("\"<") &&
          file != main_file)
        new_name = main_file;
    }
    if (options.keeps_markers) {
      result.text.append(gap, line.text.begin());
    } else {
      AppendGap(previous, line, file == main_file ? StringRef(new_name) : file, result.text);
    }
    (result.text += line.text) += '\n';
    previous = line.text;
    gap = std::min(line.text.end() + 1, text.end());
  });
  if (!is_followed) return std::nullopt;
  if (options.keeps_markers) result.text.append(gap, text.end());
  return result;
}

}  // namespace gpucc::warm
