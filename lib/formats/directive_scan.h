// Finds the header names that a source file asks the preprocessor about.
//
// It errs towards too many: directives in comments and in skipped branches count as well.
#pragma once

#include <string>
#include <vector>

#include "lib/support/text.h"
#include "llvm/ADT/StringSet.h"

namespace gpucc {

struct HeaderName {
  std::string name;
  bool quoted = false;      // Also looked for beside the file that names it.
  bool only_asked = false;  // By __has_include: whether it exists matters even if it is not read.

  auto operator<=>(const HeaderName&) const = default;
};

struct Directives {
  std::vector<HeaderName> headers;
  bool has_computed_include = false;  // #include MACRO
  Words clock_macros;                 // __TIME__ and its kin.
  // Why the text's effect cannot be told from the files that were read, or empty.
  std::string unpredictable;
};

// One file's macro can change which header another file's __has_include asks for. This gathers
// what is needed to tell, from all the files of a compile.
struct MacroNames {
  // Macros that are defined without parameters.
  llvm::StringSet<> object_like;
  // The identifiers in each <name> that reaches __has_include through a macro. The preprocessor
  // expands those that are macros, which it does not do in a <name> that an #if spells itself.
  llvm::StringSet<> in_header_names;

  // Macros such as _CCCL_HAS_INCLUDE, whose calls are scanned like those of __has_include.
  llvm::StringSet<> wrappers;
  // Identifiers that are named like a wrapper, but are used with no operand after them.
  llvm::StringSet<> uncalled;

  // As Directives::unpredictable, once every file has been scanned.
  std::string Unpredictable() const;
};

// Takes time in proportion to the size of `text`, and adds to `macros`.
Directives ScanDirectives(StringRef text, MacroNames& macros);

// The #define lines that a word of the command line stands for, as -DA=1 or -Wp,-DA,-DB.
std::string DefinitionsOf(StringRef macro_option);

// Whether preprocessed text makes the assembler read another file.
bool AssemblerReadsFiles(StringRef text);

}  // namespace gpucc
