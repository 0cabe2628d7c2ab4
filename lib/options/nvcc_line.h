// Decides whether gpucc can run the steps of an nvcc command line itself, in parallel and cached,
// or must fall back to running nvcc on the whole line.
#pragma once

#include <optional>

#include "lib/options/invocation.h"
#include "lib/support/fallback.h"

namespace gpucc {

struct NvccRequest {
  // Set if gpucc compiles the line's CUDA sources. It then has an `nvcc_line`.
  std::optional<Invocation> invocation;
  // Set if the line compiles CUDA, but nvcc must do that. With neither set, the line links,
  // preprocesses, compiles host code or asks a question.
  std::optional<Fallback> fallback;
  Words cuda_sources;
  // Set if the line only compiles this C or C++ source to an object.
  std::string host_source;
};

// `words` are as the user gave them. nvcc's variables are added here.
NvccRequest ParseNvccLine(ArrayRef<std::string> words);

// What a line says about the host compiler, with nvcc's variables.
struct NvccHostChoice {
  std::string ccbin;  // Empty for nvcc's default.
  bool allows_unsupported = false;
};
NvccHostChoice HostChoiceOf(ArrayRef<std::string> words);

}  // namespace gpucc
