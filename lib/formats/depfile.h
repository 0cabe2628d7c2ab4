// Make rules, as gcc writes them for -M.
#pragma once

#include <string>

#include "lib/options/invocation.h"

namespace gpucc {

// The options that make one preprocessor pass list its headers in `path`.
Words PassDepfileOptions(const DepfileOptions& options, const std::string& path);

// The rule that a pass run with PassDepfileOptions would write after reading `paths`.
std::string PassRule(ArrayRef<std::string> paths);

// An include folder, spelled as a rule spells the files in it.
std::string AsInDepfile(StringRef folder);

// The names of the files that a rule depends on, unquoted.
Words PrerequisiteFiles(StringRef rule);

// One rule for `options.targets`, with every prerequisite of the passes' `rules` once. -MP gives no
// phony rule to the first prerequisite, the source, unless `from_stdin` says that it is a header.
std::string MergeDepfiles(ArrayRef<std::string> rules, const DepfileOptions& options,
                          bool from_stdin);

}  // namespace gpucc
