#include "lib/warm/lambda_wrappers.h"

#include "lib/formats/code_lines.h"
#include "lib/support/find_word.h"

namespace gpucc::warm {
namespace {

constexpr size_t kNone = StringRef::npos;
// The second lines of the declarations between which the specialisations are.
constexpr StringRef kFirstDeclaration = "\nstruct __nv_dl_wrapper_t {";
constexpr StringRef kNextDeclaration = "\nstruct __nv_hdl_create_wrapper_t {";

// Whether the two lines start a specialisation. Every source has the same ones for device lambdas
// without captures.
bool StartsWrapper(StringRef first, StringRef second) {
  return first.starts_with("template") &&
         (second.starts_with("struct __nv_hdl_wrapper_t<") ||
          (second.starts_with("struct __nv_dl_wrapper_t<") && first.contains("typename F1")));
}

}  // namespace

std::string TakeLambdaWrappers(std::string& text) {
  const size_t start = FindWord(text, kFirstDeclaration);
  const size_t end = FindWord(text, kNextDeclaration);
  if (end == kNone || start > end) return "";
  // Blank lines are dropped, since their number varies too.
  const Words lines = Split(StringRef(text).slice(start, end), "\n");
  std::string kept;
  std::string wrappers;
  bool is_inside = false;
  size_t open_braces = 0;
  for (const auto& [i, words] : llvm::enumerate(lines)) {
    const StringRef line = words;
    if (line.starts_with("#")) return "";
    is_inside |= i + 1 < lines.size() && StartsWrapper(line, lines[i + 1]);
    (is_inside ? wrappers : kept) += Concat("\n", line);
    if (is_inside) open_braces += line.count('{') - line.count('}');
    is_inside &= open_braces != 0 || !line.rtrim().ends_with("};");
  }
  if (is_inside) return "";
  CodeLine place;
  ForEachCodeLine(StringRef(text).take_front(start), [&](const CodeLine& line) { place = line; });
  const std::string marker = Concat("# ", place.number, " ", place.file, place.system_flags);
  text.replace(start, end - start, kept);
  return Concat(marker, wrappers, "\n");
}

std::string WithLambdaWrappers(StringRef rest, StringRef wrappers) {
  const size_t next = FindWord(rest, kNextDeclaration);
  const size_t at = next == kNone ? 0 : rest.rfind('\n', next) + 1;
  return Concat(rest.take_front(at), wrappers, rest.substr(at));
}

}  // namespace gpucc::warm
