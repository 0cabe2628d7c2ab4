// Puts one module id in place of another of the same length.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

// For C++ and PTX, which also hold names as lists of numbers: "0x5f,0x5a" or ".b8 95,90".
std::string ReplaceIdInText(StringRef text, StringRef from, StringRef to);

// Changes only the names that the linker sees, and none that the program can.
std::string ReplaceIdInSymbols(std::string object, StringRef from, StringRef to);

struct ExportedNames {
  // The first symbol without the id that no other object in a link may define too. May be empty.
  std::string first_strong;
  bool any_has_id = false;
};
ExportedNames ReadExportedNames(StringRef object, StringRef id);

}  // namespace gpucc
