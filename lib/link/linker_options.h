// The options and inputs that the linker gets, in one spelling each.
#pragma once

#include <string>
#include <vector>

#include "lib/options/invocation.h"

namespace gpucc {

// "-lm", "-l m" and "--library=m" all read as {"library", "m"}. A file has no name.
struct LinkerOption {
  std::string name;  // The long one, without dashes.
  std::string value;
};

// Reads words as ld does, response files included.
std::vector<LinkerOption> ParseLinkerOptions(const Words& words);

// The line's files, its -l and -T options, and what -Wl, and -Xlinker pass on. The compiler's own
// -L options are left out, since it hands them to the linker in another place.
std::vector<LinkerOption> LinkerOptionsOf(const Invocation& invocation);

// The value of the last option called `name`, or nothing.
std::string LastValue(ArrayRef<LinkerOption> options, StringRef name);

}  // namespace gpucc
