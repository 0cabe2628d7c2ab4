// Drops from preprocessed C++ the declarations in vetted headers that the program cannot reach.
//
//     lexer -> outline (declaration, attributes, conditions) -> reachability -> writer
//
// It goes by spelling alone and keeps whatever it is unsure of. Time is linear in the text, and
// nothing recurses. docs/pruning.md gives the rules.
#pragma once

#include <string>
#include <vector>

#include "lib/prune/lexer.h"

namespace gpucc::prune {

// `passes` are the texts of one source, for the host and for each target. `later_text` is whatever
// else will be compiled with the first. If any pass is not well formed, all come back as they are.
std::vector<std::string> PrunePasses(ArrayRef<StringRef> passes, const IsVetted& is_vetted,
                                     StringRef later_text = "");

}  // namespace gpucc::prune
