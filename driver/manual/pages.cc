#include "driver/manual/pages.h"

#include "driver/manual/contents.h"

namespace gpucc {
namespace {

std::string Cell(StringRef text) { return ReplaceAll(text, "|", "\\|"); }

// One line of text for troff.
std::string Roff(StringRef text) {
  return "\\&" + ReplaceAll(ReplaceAll(ReplaceAll(text, "\\", "\\e"), "-", "\\-"), "\n", " ");
}

}  // namespace

std::string MarkdownReference() {
  std::string page =
      Concat("# Reference\n\n", kSummary,
             "\n\nAn option shown with `=VALUE` also takes its value as the next "
             "word, except for the settings.\n`gpucc --help=markdown` writes this page.\n");
  for (const ManualSection& section : ManualSections()) {
    page += Concat("\n## ", section.title, "\n\n");
    if (!section.introduction.empty()) page += section.introduction + "\n\n";
    page += "| Spellings | Meaning |\n|---|---|\n";
    for (const ManualEntry& entry : section.entries)
      page +=
          Concat("| `", Cell(llvm::join(entry.terms, "`, `")), "` | ", Cell(entry.text), " |\n");
  }
  return page;
}

std::string ManPage() {
  std::string page =
      Concat(".TH GPUCC 1 \"\" \"gpucc " GPUCC_VERSION
             "\"\n.nh\n.ad l\n"
             ".SH NAME\ngpucc \\- a gcc\\-compatible compiler driver that also compiles GPU code\n"
             ".SH SYNOPSIS\n.B gpucc\n.RI [ option ...]\n.IR file ...\n"
             ".SH DESCRIPTION\n",
             Roff(kSummary), "\n");
  for (const ManualSection& section : ManualSections()) {
    page += Concat(".SH ", StringRef(section.title).upper(), "\n");
    if (!section.introduction.empty()) page += Roff(section.introduction) + "\n";
    for (const ManualEntry& entry : section.entries) {
      page += Concat(".TP\n\\fB", llvm::join(llvm::map_range(entry.terms, Roff), "\\fR, \\fB"),
                     "\\fR\n", Roff(entry.text), "\n");
    }
  }
  return page +
         ".SH SEE ALSO\n.BR gcc (1),\n.BR nvcc (1),\n"
         "and the pages under share/doc/gpucc of the installation.\n";
}

}  // namespace gpucc
