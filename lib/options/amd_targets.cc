#include "lib/options/amd_targets.h"

namespace gpucc {
namespace {

bool IsClangList(const TargetOption& option) {
  return option.kind == TargetOption::kAdd || option.kind == TargetOption::kRemove;
}

}  // namespace

std::vector<TargetOption> WithoutAmdTargets(ArrayRef<TargetOption> options) {
  std::vector<TargetOption> rest;
  for (TargetOption option : options) {
    if (IsClangList(option) && StringRef(option.value).contains("gfx")) {
      Words names = Split(option.value, ",");
      std::erase_if(names, IsAmdTarget);
      if (names.empty()) continue;
      option.value = llvm::join(names, ",");
    }
    rest.push_back(std::move(option));
  }
  return rest;
}

StatusOr<Words> AmdTargets(ArrayRef<TargetOption> options, StringRef archs,
                           const std::function<Words()>& native) {
  std::vector<TargetOption> all;
  if (llvm::none_of(options,
                    [](const TargetOption& option) { return option.kind == TargetOption::kAdd; })) {
    GPUCC_ASSIGN(all, ParseArchsSetting(archs));
    // What is not AMD's in the setting is meant for CUDA sources.
    std::erase_if(all, [](const TargetOption& option) { return !IsAmdTarget(option.value); });
    if (all.empty()) all = {{TargetOption::kAdd, "native"}};
  }
  llvm::append_range(all, options);

  Words targets;
  for (const TargetOption& option : llvm::make_filter_range(all, IsClangList)) {
    for (const std::string& item : Split(option.value, ",")) {
      if (option.kind == TargetOption::kRemove) {
        std::erase_if(targets,
                      [&](const std::string& name) { return item == "all" || item == name; });
      } else if (!IsAmdTarget(item) && item != "native" && !ParseArch(item)) {
        return Error(Concat("'", item, "' is not a HIP target"),
                     {.hint = "write gfx90a, gfx90a:xnack+ or native"});
      } else {
        for (const std::string& name : item == "native" ? native() : Words{item}) {
          if (IsAmdTarget(name) && !llvm::is_contained(targets, name)) targets.push_back(name);
        }
      }
    }
  }
  if (!targets.empty()) return targets;
  return Error("there is no AMD target to compile HIP for",
               {"neither the options nor the archs setting name one, and no AMD GPU was found",
                "name one, as in --offload-arch=gfx90a"});
}

}  // namespace gpucc
