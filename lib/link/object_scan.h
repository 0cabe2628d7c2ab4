// What the objects, archives and shared libraries of a link need from the GPU runtimes.
#pragma once

#include <string>
#include <vector>

#include "lib/link/bundles.h"
#include "lib/support/status.h"

namespace gpucc {

// An object with relocatable device code, or the result of a device link.
struct DeviceObject {
  std::string name;   // "k.o" or "libk.a(k.o)"
  std::string bytes;  // Empty for the result of a device link.
  bool lazy = false;  // The linker takes it only if a symbol needs it.
  Words module_ids;   // The modules that it holds.
  Words linked_ids;   // The modules that it is the device link of.
};

struct LinkNeeds {
  bool cxx = false;                       // Something is, or may be, C++.
  bool runtime = false;                   // Something calls the CUDA runtime.
  std::string first_object_with_kernels;  // Among those that are sure to be linked.
  bool shared_runtime = false;            // A shared library uses, or expects, the shared runtime.
  bool has_runtime = false;               // One of the inputs is the runtime.
  std::vector<DeviceObject> device_objects;
  bool hip_runtime = false;
  bool sycl_runtime = false;
  std::vector<BundledObject> bundled_objects;
  uint64_t fatbin_bytes = 0;  // About how much device code the program will hold, at most.
  bool is_script = false;     // Of one file: the linker will read it as a script.

  void Merge(LinkNeeds other);
};

// A file that cannot be read or understood needs nothing: the linker will say what is wrong.
// Messages will call it `name`.
LinkNeeds ScanLinkInput(const std::string& path, const std::string& name, bool lazy);

}  // namespace gpucc
