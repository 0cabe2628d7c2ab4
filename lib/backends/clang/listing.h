// Reads the commands that `clang -###` prints, and finds the files that pass between them.
#pragma once

#include <string>
#include <vector>

#include "lib/support/status.h"

namespace gpucc {

struct ClangCommand {
  Words argv;
  std::string target;  // "sm_80", "gfx90a+xnack", "spir64" or "host". Empty: it joins several.
  Words inputs;        // The outputs of earlier commands that it names.
  Words outputs;       // The main one first.

  std::string Program() const;
  bool IsCompiler() const { return argv.size() > 1 && argv[1] == "-cc1"; }
  // These two are told by their options, since the user can give the programs any name.
  bool IsPtxas() const { return llvm::is_contained(argv, "--gpu-name"); }
  bool IsFatbinary() const { return llvm::is_contained(argv, "--create"); }
  // Whether it is the compiler, given text that it must preprocess.
  bool IsFrontEnd() const;
  // The word after the last `option`, or empty.
  std::string ValueOf(StringRef option) const;
  // Renames a file, also where it is part of a word.
  void Rename(const std::string& from, const std::string& to);
};

struct ClangListing {
  std::vector<ClangCommand> commands;
  std::string messages;  // The driver's own warnings and errors.
  Words configuration_files;
  // Set if a command names a temporary file that is no command's known output. The dependencies
  // between the commands are then incomplete, so they must run in order.
  bool has_hidden_edges = false;
};

// The driver must have had the folder `temporaries` as its TMPDIR. The files there have random
// names, which would defeat the cache, so they are given stable names in `scratch`.
ClangListing ParseClangListing(StringRef text, const std::string& temporaries,
                               const std::string& scratch);

}  // namespace gpucc
