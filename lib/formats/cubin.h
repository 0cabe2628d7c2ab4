// Reads what each kernel needs from a cubin, the ELF file that holds one target's machine code.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/options/targets.h"

namespace gpucc {

struct KernelResources {
  uint64_t registers = 0;
  std::optional<uint64_t> stack_bytes;  // Unknown for a kernel that recurses.
  uint64_t shared_bytes = 0;            // Static, as ptxas counts it.
  uint64_t reserved_shared_bytes = 0;   // What the system takes besides. cuobjdump adds the two.
  uint64_t code_bytes = 0;

  auto operator<=>(const KernelResources&) const = default;
};

struct CubinKernel {
  std::string symbol;
  KernelResources resources;
};

struct Cubin {
  Arch arch;  // Only a fat binary tells whether it is for a family, as sm_100f is.
  std::vector<CubinKernel> kernels;
};

struct CubinAttribute {
  uint8_t kind;
  StringRef value;
  StringRef bytes;  // All of it, as it stands in the section.
};
// `section` is the contents of a .nv.info or .nv.compat section.
std::vector<CubinAttribute> ReadAttributes(StringRef section);

// Gives nothing for any other file. `bytes` must be aligned to 8.
std::optional<Cubin> ReadCubin(StringRef bytes);

}  // namespace gpucc
