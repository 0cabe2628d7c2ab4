// The questions of `gpucc configure`, and what the answers come to.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "driver/configure/interview.h"
#include "lib/toolkit/cuda_toolkit.h"

namespace gpucc {

using Assignments = std::vector<std::pair<std::string, std::string>>;

struct Choices {
  bool for_bazel = false;
  Assignments settings;             // For .gpucc.conf, apart from archs.
  Words archs;                      // Of every back end.
  Assignments variables;            // For .bazelrc.
  std::optional<CudaToolkit> nvcc;  // Set if nvcc will run the host compiler.

  // Keeps a variable of the user's shell from winning over those in .bazelrc.
  void Mask(const char* variable);
  // For a back end that is off. Outside Bazel its sources still compile, so its part of the archs
  // setting must not be lost.
  Status KeepArchs(const Input& given);
};

Status ChooseCuda(const Interview& interview, Choices& choices);
Status ChooseRocm(const Interview& interview, Choices& choices);
Status ChooseSycl(const Interview& interview, Choices& choices);
// Last, since nvcc limits it.
Status ChooseHost(const Interview& interview, Choices& choices);

}  // namespace gpucc
