// Where preprocessed code can still ask for its own file name or line number.
//
// __FILE__ and __LINE__ are gone after preprocessing. __builtin_LINE() and its kin remain, and as a
// default argument they give the position of each call, wherever that is.
#pragma once

#include <optional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

// False only if the compiler surely puts the main file's name into no value.
bool MayUseMainFileName(StringRef text);

// A digest that stays the same when comments change or lines move, unless the code can tell. Gives
// nothing if it is not known which lines could.
std::optional<std::string> DigestWithoutLineNumbers(StringRef text);

// cicc names a local variable after its place in the text, as in __cuda_local_var_44405_56_const_q.
// This tells whether such a name has reached the PTX, which is rare.
bool ShowsPositions(StringRef ptx);
// For the C that cicc generates: drops the line markers, and numbers those variables in order.
std::string WithoutPositions(StringRef generated);

}  // namespace gpucc
