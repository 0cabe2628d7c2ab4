#include "lib/prune/differing_functions.h"

#include "lib/prune/locator.h"
#include "lib/prune/reachability.h"
#include "lib/prune/writer.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Hashing.h"

namespace gpucc::prune {
namespace {

// `file` is as a line marker gives it.
StringRef NameWithoutFolder(StringRef file) {
  file = file.take_front(file.rfind('"'));
  return file.substr(file.find_last_of("/\"") + 1);
}

struct Function {
  uint32_t body;  // A piece.
  Place first;
  uint64_t last_line;
  size_t hash;
};

std::vector<Function> FunctionsOf(const Pass& pass) {
  std::vector<Function> functions;
  Locator locator(pass.text, pass.outline.directives);
  for (const Body& body : pass.outline.bodies) {
    const Piece& piece = pass.outline.pieces[body.piece];
    const Place first = locator.MoveTo(body.function);
    const Place last = locator.MoveTo(piece.end);
    // Another tool may escape a file's name in another way.
    const bool has_plain_name = llvm::all_of(NameWithoutFolder(first.file), [](char c) {
      return llvm::isAlnum(c) || StringRef("._-").contains(c);
    });
    if (first.file != last.file || first.line > last.line || !has_plain_name) continue;
    functions.push_back({body.piece, first, last.line,
                         llvm::hash_combine(first.line, pass.text.slice(piece.begin, piece.end))});
  }
  return functions;
}

// The pruned text without the bodies that `others` lack, whose places are added to `lines`.
std::string CommonPart(const Pass& pass, ArrayRef<Function> own, ArrayRef<Function> others,
                       ArrayRef<Name> roots, const NameTable& names, std::vector<Lines>& lines) {
  llvm::DenseSet<size_t> known;
  for (const Function& function : others) known.insert(function.hash >> 1);  // ~0 is reserved.
  std::vector<uint32_t> left_out;
  for (const Function& function : own) {
    if (known.contains(function.hash >> 1)) continue;
    left_out.push_back(function.body);
    lines.push_back(
        {NameWithoutFolder(function.first.file).str(), function.first.line, function.last_line});
  }
  return WriteNeeded(pass.text, pass.outline, FindNeeded(pass.outline, roots, names, left_out));
}

}  // namespace

std::optional<std::vector<Lines>> FindDifferingFunctions(const Pass& a, const Pass& b,
                                                         ArrayRef<Name> roots,
                                                         const NameTable& names) {
  const std::vector<Function> in_a = FunctionsOf(a);
  const std::vector<Function> in_b = FunctionsOf(b);
  std::vector<Lines> lines;
  const std::string common = CommonPart(a, in_a, in_b, roots, names, lines);
  if (CommonPart(b, in_b, in_a, roots, names, lines) != common) return std::nullopt;
  return lines;
}

bool HoldsAnyOf(StringRef text, ArrayRef<Lines> lines) {
  llvm::StringMap<llvm::DenseSet<uint64_t>> wanted;
  for (const Lines& range : lines) {
    for (uint64_t line = range.first; line <= range.last; ++line) wanted[range.file].insert(line);
  }
  auto file = wanted.end();
  uint64_t number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    StringRef marker = line;
    if ((marker.consume_front("# ") || marker.consume_front("#line ")) &&
        !marker.consumeInteger(10, number)) {
      if (marker.contains('"')) file = wanted.find(NameWithoutFolder(marker));
    } else if (file != wanted.end() && file->second.contains(number++)) {
      return true;
    }
  }
  return false;
}

}  // namespace gpucc::prune
