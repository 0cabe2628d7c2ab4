// An action: one run of a tool, described as plain data. It can be printed, used as a cache key,
// and carried out in any folder that holds its inputs.
#pragma once

#include <string>
#include <vector>

#include "lib/support/process.h"
#include "llvm/Support/JSON.h"

namespace gpucc {

// One thing that a result depends on. The label lets a cache miss be explained.
struct Property {
  std::string label;
  std::string value;

  auto operator<=>(const Property&) const = default;
};
inline constexpr const char* kOptionLabel = "option";
// For -D, -U and include folders, each as one word. Their effect ends with preprocessing, so a
// compile that differs only in these may still give the same result.
inline constexpr const char* kPreprocessorOptionLabel = "preprocessor option";

struct Action {
  // Starts a program, or a built-in tool: see builtin.h.
  Command command;
  Words inputs;
  Words outputs;
  // Built-in tools that run after the command, and may amend its outputs and messages.
  std::vector<Words> filters;
  // Files that are part of the program, such as its libraries.
  Words tools;
  // What else the outputs depend on, such as the processor under -march=native.
  std::vector<Property> properties;
  // For a compiler that finds headers by itself: the output that lists them, as a ReadSet.
  std::string read_set;
};

// The same action for running inside `folder`: the paths below it become relative.
Action RelativeTo(Action action, const std::string& folder);

// Every field of the action, for its cache key. The cache adds the contents of the input files.
std::vector<Property> PropertiesOf(const Action& action);

// llvm::json finds these by their names.
// NOLINTBEGIN(readability-identifier-naming)
llvm::json::Value toJSON(const Action& action);
bool fromJSON(const llvm::json::Value& value, Action& action, llvm::json::Path path);
// NOLINTEND(readability-identifier-naming)

}  // namespace gpucc
