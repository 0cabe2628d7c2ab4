// Finds the CUDA code in an object, archive, library, program, fat binary or cubin.
#pragma once

#include <string>
#include <vector>

#include "lib/formats/cubin.h"

namespace gpucc {

struct Kernel {
  std::string name;  // Demangled, and without the module id.
  std::string symbol;
  Arch arch;
  std::string owner;  // The file, or as in "libk.a(k.o)".
  KernelResources resources;
};

// The forms in which one source's kernels are there. The driver picks among them source by source.
struct KernelModule {
  std::string owner;
  std::vector<Arch> machine_code;
  std::vector<Arch> ptx;
};

struct Inventory {
  std::vector<Kernel> kernels;
  std::vector<KernelModule> modules;  // Only those with kernels.
  bool has_lto_code = false;
};

// `bytes` are those of the file `path`. Fails for another kind of file, and for damaged code.
StatusOr<Inventory> TakeInventory(StringRef bytes, const std::string& path);

}  // namespace gpucc
