// The name that sets one object's internal entities apart from every other's.
//
// nvcc's front ends turn anonymous namespaces into named ones, and the module id is that name. Two
// objects that meet in a link must never share one, or their template instances merge silently.
// backends/nvcc/id_binding.h tells how it is chosen.
#pragma once

#include <string>

#include "lib/formats/module_id_text.h"
#include "lib/support/status.h"

namespace gpucc {

struct GpuJob;

// What the command line adds to an id. Paths are spelled so that other checkouts can agree on them.
struct IdParts {
  std::string seed;  // From -frandom-seed.
  std::string source;
  std::string output;
  // Under base-dir, the output as seen from the working folder and the source as seen from
  // base-dir, on which other build folders agree too. It is used only where a clash would fail the
  // link. Otherwise the same as `output`.
  std::string local_output;
};
IdParts IdPartsOf(const GpuJob& job);

// A step leaves this file in the scratch folder if it makes the id from the output's path. It holds
// the spelling of the path that was used.
inline constexpr const char* kOutputIsInIdFile = "output-is-in-id";

// A step leaves this one, which holds the id, if the linker may see that id in another object too.
// The object is cached as it is, and gets symbols of its own each time that it is delivered.
inline constexpr const char* kSharedIdFile = "shared-id";
std::string WithOwnSymbols(std::string object, const std::string& shared_id, const IdParts& parts);

// clang hashes its id into names in several ways, so it must have the final one from the start.
StatusOr<std::string> ClangModuleId(const GpuJob& job);

}  // namespace gpucc
