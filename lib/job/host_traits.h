// What the host compiler's options mean for how a compile may be split and cached.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

struct HostTraits {
  bool lto = false;    // The object holds compiler IR, with or without machine code.
  bool debug = false;  // The object names the working folder.
  bool native = false;
  // The output's name shapes the object or other files, so the compiler must be given the real one.
  bool needs_real_output = false;
  Words side_suffixes;      // Those other files, where they are known: ".gcno".
  std::string uncacheable;  // The first option that reads or writes files unknown to gpucc.
};

HostTraits TraitsOf(ArrayRef<std::string> options);

// Whether an option for any tool may name a file: it, or one of the values in it, exists.
bool NamesFile(StringRef option);

}  // namespace gpucc
