#include "lib/inspect/gpu_support.h"

#include <set>

namespace gpucc {
namespace {

constexpr int kGpus[] = {50, 52, 53, 60, 61,  62,  70,  72,  75, 80,
                         86, 87, 89, 90, 100, 103, 110, 120, 121};
// NVIDIA does not promise that these run the machine code of their generation's other GPUs.
constexpr int kTegras[] = {53, 62, 72, 87, 110};
constexpr int kLaterGpu = 9990;

bool IsLaterInFamily(const Arch& code, int gpu) {
  return gpu / 10 == code.number / 10 && gpu >= code.number;
}

bool RunsNatively(const KernelModule& module, int gpu) {
  return llvm::any_of(module.machine_code, [&](const Arch& code) {
    return gpu == code.number ||
           (code.suffix != "a" && !llvm::is_contained(kTegras, gpu) && IsLaterInFamily(code, gpu));
  });
}

bool Runs(const KernelModule& module, int gpu) {
  return RunsNatively(module, gpu) || llvm::any_of(module.ptx, [&](const Arch& code) {
           if (code.suffix == "a") return gpu == code.number;
           return code.suffix == "f" ? IsLaterInFamily(code, gpu) : gpu >= code.number;
         });
}

}  // namespace

GpuSupport SupportOf(ArrayRef<KernelModule> modules) {
  GpuSupport support;
  if (modules.empty()) return support;
  std::set<int> gpus(std::begin(kGpus), std::end(kGpus));
  for (const KernelModule& module : modules) {
    for (const Arch& arch : llvm::concat<const Arch>(module.machine_code, module.ptx))
      gpus.insert(arch.number);
  }
  std::set<std::string> lacking;
  for (const int gpu : gpus) {
    const auto runs = [&](const KernelModule& module) { return Runs(module, gpu); };
    const std::string name = Concat("sm_", gpu);
    if (llvm::all_of(modules, [&](auto& module) { return RunsNatively(module, gpu); })) {
      support.native.push_back(name);
    } else if (llvm::all_of(modules, runs)) {
      support.through_ptx.push_back(name);
    } else if (llvm::any_of(modules, runs)) {
      support.in_part.push_back(name);
      for (const KernelModule& module : modules) {
        if (!runs(module)) lacking.insert(module.owner);
      }
    }
  }
  support.lacking.assign(lacking.begin(), lacking.end());
  support.runs_on_later_gpus =
      llvm::all_of(modules, [](auto& module) { return Runs(module, kLaterGpu); });
  return support;
}

}  // namespace gpucc
