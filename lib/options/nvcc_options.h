// Splits nvcc's own command line into options and inputs, and says what gpucc does with each.
//
// gpucc does not copy what an option means to nvcc: it passes the option to `nvcc --dryrun` and
// runs the steps that nvcc lists. So it needs to know only where an option ends, and whether all of
// its effect shows in that listing.
#pragma once

#include <string>
#include <vector>

#include "lib/support/text.h"

namespace gpucc {

enum class NvccUse {
  kInput,
  kListed,      // Its whole effect shows in the steps that nvcc lists.
  kHostList,    // -Xcompiler. Listed too, but its words can ask the host compiler for anything.
  kMode,        // Chooses what to produce.
  kFileName,    // Names the output or the depfile, which gpucc writes itself.
  kLanguage,    // -x
  kLinkOnly,    // A compile ignores it.
  kScheduling,  // Decides only how nvcc runs its steps, which gpucc does itself.
  kSetting,     // gpucc's own.
  kNoCompile,   // With it, nvcc compiles nothing.
  kWhole,       // Only nvcc can carry it out.
  kUnknown,     // nvcc refuses it, or forwards it to the host compiler.
};

struct NvccArgument {
  NvccUse use;
  std::string name;  // The option's short name where it has one, or else the word itself.
  std::string value;
  Words words;         // As nvcc takes it.
  std::string reason;  // For kWhole.
};

// Options files are replaced by what they hold.
std::vector<NvccArgument> ReadNvccArguments(ArrayRef<std::string> words);

// The words of NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS.
Words NvccVariable(const std::string& name);

}  // namespace gpucc
