// Sorts a compile's options by how far their effect reaches, for cache keys.
#pragma once

#include <string>
#include <vector>

#include "lib/action/action.h"
#include "lib/job/host_traits.h"
#include "lib/options/invocation.h"

namespace gpucc {

// The options of a parsed line, less those that name its inputs, its outputs or its depfile.
struct CompilerOptions {
  // -D, -U and include folders, each as one word. Their effect ends with preprocessing.
  Words preprocessor;
  Words others;

  Words include_folders;
  Words forced_includes;
  // Those of `others` that may change which programs the compiler runs, or where it finds headers.
  Words for_probe;
};
CompilerOptions SortOptions(const Invocation& line);

// The options as properties of a cache key.
std::vector<Property> PropertiesOf(const CompilerOptions& options, const HostTraits& traits);

// The working folder as debug information names it.
inline constexpr const char* kMappedFolderLabel = "mapped working folder";

// What a compile's outputs show of the machine and of the folder in which it runs.
std::vector<Property> PlaceProperties(const CompilerOptions& options, const HostTraits& traits,
                                      const std::string& output);

// What -march=native stands for on this machine.
std::string CpuIdentity();

}  // namespace gpucc
