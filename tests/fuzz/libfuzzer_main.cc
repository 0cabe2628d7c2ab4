// usage: gpucc_fuzzer                                   lists the targets
//        gpucc_fuzzer TARGET CORPUS [LIBFUZZER_ARG...]  CORPUS is a folder, or an input to replay

#include <cstdint>
#include <cstdlib>

#include "lib/support/files.h"
#include "tests/fuzz/target.h"

namespace {

void (*check)(gpucc::StringRef) = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const gpucc::Words words(*argv + 1, *argv + *argc);
  for (const gpucc::fuzz::Target& target : gpucc::fuzz::AllTargets()) {
    if (words.empty()) llvm::outs() << target.name << "\n";
    if (words.size() < 2 || target.name != words[0]) continue;
    check = target.check;
    for (const auto& [i, sample] : llvm::enumerate(target.samples)) {
      gpucc::WriteFileAtomically(gpucc::Concat(words[1], "/sample-", i), sample).IgnoreError();
    }
  }
  if (check == nullptr) std::exit(words.empty() ? 0 : 2);
  // The rest is for libFuzzer.
  (*argv)[1] = (*argv)[0];
  --*argc;
  ++*argv;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  check(llvm::toStringRef(llvm::ArrayRef(data, size)));
  return 0;
}
