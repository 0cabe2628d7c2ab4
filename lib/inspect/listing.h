// What `gpucc inspect` prints.
#pragma once

#include "lib/inspect/inventory.h"

namespace gpucc {

struct InspectedFile {
  std::string path;
  Inventory inventory;
};

// `order` is a column's name. Numbers go from the highest down. Fails for an unknown one.
Status SortKernels(std::vector<Kernel>& kernels, StringRef order);

std::string ListKernels(ArrayRef<InspectedFile> files);
std::string ListKernelsAsJson(ArrayRef<InspectedFile> files);

// The kernels that came, went, or need other resources, each known by its name and target.
std::string ListChanges(const Inventory& before, const Inventory& after);
std::string ListChangesAsJson(const Inventory& before, const Inventory& after);

}  // namespace gpucc
