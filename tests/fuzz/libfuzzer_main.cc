// usage: gpucc_fuzzer                                   lists the targets
//        gpucc_fuzzer TARGET CORPUS [LIBFUZZER_ARG...]  CORPUS is a folder, or an input to replay

#include <cstdint>

#include "lib/support/files.h"
#include "tests/fuzz/target.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*check)(const uint8_t*, size_t));

int main(int argc, char** argv) {
  using gpucc::Concat;
  static void (*check)(gpucc::StringRef) = nullptr;
  for (const gpucc::fuzz::Target& target : gpucc::fuzz::AllTargets()) {
    if (argc == 1) llvm::outs() << target.name << "\n";
    if (argc < 3 || target.name != argv[1]) continue;
    check = target.check;
    for (const auto& [i, sample] : llvm::enumerate(target.samples)) {
      gpucc::WriteFileAtomically(Concat(argv[2], "/sample-", i), sample).IgnoreError();
    }
  }
  if (check == nullptr) return argc == 1 ? 0 : 2;
  --argc;
  ++argv;
  return LLVMFuzzerRunDriver(&argc, &argv, [](const uint8_t* data, size_t size) {
    check(llvm::toStringRef(llvm::ArrayRef(data, size)));
    return 0;
  });
}
