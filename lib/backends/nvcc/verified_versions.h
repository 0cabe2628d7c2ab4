// The versions of the CUDA toolkit and of the libraries that pruning has been verified with.
//
// Pruning assumes that unused declarations in a library's headers have no effect, and that nvcc
// looks up only certain names that the source does not spell. Any new version can break either
// assumption, so each is tried first. docs/development.md says how.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

// Says that pruning is not verified with this version of nvcc, such as "13.0". Empty if it is.
std::string UnverifiedToolkit(StringRef version);

// The same for the libraries among the `headers` that a source includes. Each library's version is
// read from its own header, since a package manager can pair any of them with any nvcc.
std::string UnverifiedLibrary(const Words& headers);

}  // namespace gpucc
