// What a gcc or clang really runs and where it finds headers, for the key of a whole compile.
//
// Only the compiler can tell. Its answer is kept in the cache, so that a hit starts no process.
#pragma once

#include "lib/cache/cache.h"
#include "lib/job/host_traits.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {

struct CompilerQuestion {
  const HostCompiler& compiler;
  const Words& options;
  std::string language;
  std::string wrapper_commands;  // See WrapperCommands().
};

StatusOr<HostDetails> CompilerDetails(Cache& cache, const CompilerQuestion& question);

// Adds the answer to the properties and tools of a key.
void AddToKey(const HostDetails& details, const HostTraits& traits,
              std::vector<Property>& properties, Words& tools);

}  // namespace gpucc
