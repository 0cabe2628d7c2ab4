// The C that cicc generates: the device code in its .gpu file, and the launch stubs.
//
// Two kinds of name in it depend on unrelated code. A local variable is named after its place in
// the text, as in __cuda_local_var_44405_56_const_q or __1_35436_56_tail. Temporaries such as __T12
// are counted.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

// Whether such a name has reached the PTX, which is rare.
bool ShowsPositions(StringRef ptx);

// Drops the line markers, and numbers both kinds of name in the order in which they appear.
std::string WithoutPositions(StringRef generated);

// A __host__ __device__ function is in the .gpu file even if only host code calls it. This drops
// each group of inline functions that neither uses any other device code nor is used by it.
std::string WithoutIsolatedFunctions(StringRef generated);

}  // namespace gpucc
