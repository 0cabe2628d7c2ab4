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

}  // namespace gpucc
