// The steps of a compile by nvcc, arranged by what they are for.
//
//     per target:  preprocess -> cicc -> ptxas ----------------------+
//                                  \ stub                            +-> bind, fatbinary, insert
//     host:        preprocess -> cudafe++ -> preprocess -> compile --+
//
// The module id's binding, derivation, pruning and sharing each transform a pipeline, which is then
// lowered to a plan once.
#pragma once

#include <optional>
#include <vector>

#include "lib/action/step.h"

namespace gpucc {

// cudafe++ or a cicc. Its first input is the preprocessed text.
struct FrontEnd {
  Step step;
  bool is_for_host = false;
  std::vector<Step> assemblers;  // The ptxas runs that read its PTX.
};

// From cudafe++'s output to the object.
struct HostSide {
  std::vector<Step> preparation;
  Step compile;
  std::optional<Step> late_id;    // Binds the module id in the object and the device code.
  std::optional<Step> insertion;  // Of the fat binary, if the compile left a place for it.
};

struct Pipeline {
  std::vector<Step> preprocessing;
  std::optional<Step> early_id;  // Chooses the module id, if it cannot be bound late.
  std::vector<Step> pruning;
  std::vector<FrontEnd> front_ends;
  std::optional<Step> fatbinary;
  std::optional<HostSide> host;

  // All the steps, in the order in which their messages are shown.
  std::vector<Step*> Steps() {
    std::vector<Step*> steps;
    const auto add = [&](std::vector<Step>& some) {
      llvm::append_range(steps, llvm::make_pointer_range(some));
    };
    add(preprocessing);
    if (early_id) steps.push_back(&*early_id);
    add(pruning);
    for (FrontEnd& front_end : front_ends) {
      steps.push_back(&front_end.step);
      add(front_end.assemblers);
    }
    if (fatbinary) steps.push_back(&*fatbinary);
    if (host) {
      add(host->preparation);
      steps.push_back(&host->compile);
      if (host->late_id) steps.push_back(&*host->late_id);
      if (host->insertion) steps.push_back(&*host->insertion);
    }
    return steps;
  }
};

}  // namespace gpucc
