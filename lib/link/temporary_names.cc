#include "lib/link/temporary_names.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// For GNU ld, -Map may name a folder, or hold a % that stands for the output.
std::string MapPath(StringRef value, const std::string& output) {
  if (value.contains('%')) {
    const auto [before, after] = value.split('%');
    return Concat(before, output, after.empty() ? ".map" : after);
  }
  return IsDirectory(value.str()) ? JoinPath(value, FileName(output) + ".map") : value.str();
}

}  // namespace

bool IsSideFileOption(const LinkerOption& option) {
  return IsOneOf(option.name, {"dependency-file", "Map", "why-extract", "print-archive-stats"});
}

std::string TemporaryNames::Rename(StringRef text) const {
  std::string renamed = text.str();
  for (const auto& [object, source] : sources_) renamed = ReplaceAll(renamed, object, source);
  return ReplaceAll(renamed, scratch_ + "/", "");
}

// lld simplifies and escapes paths, so only their unusual parts are compared: the name of the
// scratch folder, and for an object that had to lie beside the output, its suffix.
bool TemporaryNames::IsTemporary(StringRef path) const {
  return path.contains(FileName(scratch_) + "/") || llvm::any_of(sources_, [&](const auto& entry) {
           return !IsWithin(entry.first, scratch_) && path.ends_with(Extension(entry.first));
         });
}

// Every linker writes one input on each line, and then an empty rule for each.
std::string TemporaryNames::RemoveFromDepfile(StringRef rules) const {
  std::string kept;
  for (const StringRef line : llvm::split(rules.rtrim('\n'), '\n')) {
    if (kept.empty() || !IsTemporary(line.rtrim(" \\:"))) {
      kept += Concat(line, "\n");
    } else if (!line.ends_with("\\") && kept.ends_with(" \\\n")) {
      kept.replace(kept.size() - 3, 3, "\n");  // The line before is now the rule's last.
    }
  }
  return kept;
}

Status TemporaryNames::AmendSideFiles(ArrayRef<LinkerOption> options,
                                      const std::string& output) const {
  for (const LinkerOption& option : options) {
    const std::string path = option.name == "Map" ? MapPath(option.value, output) : option.value;
    // /dev/stdout may lead to a regular file, which is not the linker's alone.
    if (!IsRegularFile(path) || StartsWithAny(path, {"/dev/std", "/dev/fd/", "/proc/"})) continue;
    GPUCC_ASSIGN(const std::string text, ReadFile(path));
    const std::string amended =
        option.name == "dependency-file" ? RemoveFromDepfile(text) : Rename(text);
    if (amended != text) GPUCC_TRY(WriteFileAtomically(path, amended));
  }
  return OkStatus();
}

}  // namespace gpucc
