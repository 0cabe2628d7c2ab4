// What tells gpucc which files a compile read: make rules, line markers and #include lines.

#include "lib/formats/depfile.h"
#include "lib/formats/directive_scan.h"
#include "lib/formats/line_markers.h"
#include "lib/support/make_quoting.h"
#include "tests/fuzz/target.h"

namespace gpucc::fuzz {
namespace {

// `name` is any file's.
void CheckName(const std::string& name) {
  if (name.empty() || name.starts_with('<')) return;
  Require(IncludedFiles(Concat("\n# 1 ", QuoteForMarker(name), " 1\n")) == Words{name},
          "a line marker gives its file back");
  // make has no way to write these.
  if (name.find_first_of("\n\r\v\f") != std::string::npos || name.ends_with('\\')) return;
  Require(PrerequisiteFiles(Concat("pass: ", QuoteForMake(name), " \\\n b\n")) == Words{name, "b"},
          "a rule gives its files back");
}

void Check(StringRef input) {
  const DepfileOptions options = {.targets = {"a.o"}};
  const std::string rule = Concat(input, " \n");
  const std::string merged = MergeDepfiles({rule}, options, /*from_stdin=*/false);
  Require(MergeDepfiles({rule, merged}, options, false) == merged, "merging again adds nothing");
  llvm::for_each(LinesOf(input), CheckName);
  llvm::for_each(IncludedFiles(input), CheckName);

  AssemblerReadsFiles(input);
  MacroNames macros;
  const Directives found = ScanDirectives(Concat(input, "\n\n#include <last>\n"), macros);
  Require(llvm::is_contained(found.headers, HeaderName{"last"}) || !found.unpredictable.empty(),
          "no text hides an #include");
}

}  // namespace

Target Depfiles() {
  return {"depfiles",
          Check,
          {"pass: a\\ b.cu c\\#.h \\\n d$$.h e\\\\\\ f.h c\\#.h\n",
           "# 0 \"a.cu\"\n# 1 \"b\\\"\\303\\n.h\" 1 3\nint x;\n# 2 \"a.cu\" 2\n",
           "#if __has_include(<a>) /* b\n*/ && \\\n HAS_INCLUDE(\"c\")\n%:include_next D\n"
           "#define MY_HAS_INCLUDE(x) __has_include(x)\n#embed \"e\"\n// __TIME__\nasm(\".incbin "
           "x\");"}};
}

}  // namespace gpucc::fuzz
