// Reading and printing command lines in shell syntax. Nothing here runs a shell.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

// Whether a shell, and nvcc's own list parser, would both leave `word` as it is.
bool IsPlainWord(StringRef word);

// A line that a user can paste into a shell.
std::string ShellLine(ArrayRef<std::string> words);

// The words a shell would make of `line`, given `variables`. Gives nothing if the line needs more
// of a shell than quotes, backslashes and those variables.
std::optional<Words> SplitShellLine(StringRef line,
                                    const std::map<std::string, std::string>& variables = {});

// gcc's response file syntax: white space separates words, unless a backslash or a pair of one of
// the `quotes` protects it.
Words SplitResponseText(StringRef text, StringRef quotes = "\"'");
std::string ResponseText(ArrayRef<std::string> words);

}  // namespace gpucc
