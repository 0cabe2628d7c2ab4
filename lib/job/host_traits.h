// What the host compiler's options mean for how a compile may be split and cached.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

struct HostTraits {
  bool lto = false;                   // The object holds compiler IR, with or without machine code.
  bool debug = false;                 // The object names the working folder.
  bool names_working_folder = false;  // An output does so in a way that no prefix map changes.
  bool records_macros = false;        // The object shows macros that the source never uses.
  bool instrumented = false;          // Added code may hold file names and line numbers.
  bool native = false;
  // The output's name shapes the object or other files, so the compiler must be given the real one.
  bool needs_real_output = false;
  Words side_suffixes;      // Those other files, where they are known: ".gcno".
  std::string uncacheable;  // The first option that reads or writes files unknown to gpucc.

  // Fails, naming that option. The error's first line has it without its value.
  Status CheckCacheable() const;
};

// Whether -B can be followed, because the key has the programs that the compiler finds through it.
enum class Probing { kIgnoresProgramFolders, kCoversProgramFolders };
HostTraits TraitsOf(ArrayRef<std::string> options,
                    Probing probing = Probing::kIgnoresProgramFolders);

// Whether an option for any tool may name a file: it, or one of the values in it, exists.
bool NamesFile(StringRef option);

}  // namespace gpucc
