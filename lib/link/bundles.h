// The GPU code that HIP with -fgpu-rdc, and SYCL, leave in an object for the link to finish.
//
// It sits in sections that the host linker drops without a word, so a program linked without the
// device link would start, and fail only when it launches a kernel.
#pragma once

#include <optional>
#include <string>

#include "lib/formats/elf.h"

namespace gpucc {

struct BundledObject {
  enum Kind {
    kHip,
    kSycl,
    kLinkedHip,  // Its bundles were taken out for a device link elsewhere.
    kMerged,     // `ld -r` joined several bundles, of which clang would read the first.
    kNewDriver,  // From clang's new offloading driver.
  };
  Kind kind;
  Words targets;  // "gfx90a:xnack+", or "spir64-unknown-unknown".
  // For HIP: the symbols that the device link must define.
  Words fatbin_symbols;
  Words handle_symbols;

  std::string name;  // "k.o" or "libk.a(k.o)"
  std::string bytes;
  bool lazy = false;  // The linker takes it only if a symbol needs it, as for an archive member.
};

// `undefined` are the object's undefined symbols of the GPU runtimes. The result has no name or
// bytes yet.
std::optional<BundledObject> ReadBundles(const Elf& elf, ArrayRef<StringRef> undefined);

}  // namespace gpucc
