#include "lib/options/invocation.h"

namespace gpucc {

const char* NameOf(GpuLanguage language) {
  if (language == GpuLanguage::kCuda) return "CUDA";
  return language == GpuLanguage::kHip ? "HIP" : "SYCL";
}

bool CudaOptions::Has(StringRef nvcc_name) const {
  return llvm::any_of(nvcc, [&](const NvccOption& option) { return option.name == nvcc_name; });
}

bool Invocation::Has(Argument::Kind kind) const {
  return llvm::any_of(arguments, [&](const Argument& argument) { return argument.kind == kind; });
}

bool Invocation::Has(GpuLanguage language) const {
  return llvm::any_of(arguments, [&](const Argument& argument) {
    return argument.kind == Argument::kGpuSource && argument.gpu_language == language;
  });
}

bool Invocation::HasFlag(StringRef option) const {
  return llvm::any_of(arguments, [&](const Argument& argument) {
    return argument.words.size() == 1 && argument.words[0] == option;
  });
}

Words Invocation::WordsOf(std::initializer_list<Argument::Kind> kinds) const {
  Words words;
  for (const Argument& argument : arguments) {
    if (llvm::is_contained(kinds, argument.kind)) Append(words, argument.words);
  }
  return words;
}

}  // namespace gpucc
