// A compiler that is made from clang: clang itself, ROCm's, or DPC++.
#pragma once

#include <string>

#include "lib/support/process.h"

namespace gpucc {

struct ClangCompiler {
  std::string path;
  Words options;  // They tell it where its toolkit is.

  // The C++ driver with `options`, then `arguments`.
  Command CommandFor(ArrayRef<std::string> arguments) const;
};

// From the name of its resource folder, without running it. Zero if that is unknown.
int ClangMajorVersion(const std::string& clang);

// The shared libraries that hold the compiler proper, where it is built that way.
Words ClangLibraries(const std::string& clang);

// What clang's driver finds by itself and turns into options: its configuration files with their
// text, and the GCC installations whose C++ library it may choose. No command line shows a change
// in these, so cache keys must include them.
Words ClangSurroundings(const std::string& clang);

}  // namespace gpucc
