// Finding ROCm, as laid out by AMD's packages, Debian or conda.
#pragma once

#include <string>

#include "lib/options/settings.h"
#include "lib/toolkit/clang_compiler.h"

namespace gpucc {

struct RocmToolkit {
  std::string root;
  std::string version;  // "5.2.21153", or empty.
  std::string runtime;  // libamdhip64.so, or empty.
  // Read for the options that it would add (see HipccDefaults). Empty if ROCm has no hipcc, or if
  // the settings name a clang.
  std::string hipcc;
  // hipcc hands its arguments to a shell, so gpucc runs the clang behind it.
  ClangCompiler clang;
};

// Starts no process.
StatusOr<RocmToolkit> FindRocmToolkit(const Settings& settings);

// The options for the GPU side that hipcc adds to a line with `options`.
Words HipccDefaults(const RocmToolkit& toolkit, ArrayRef<std::string> options);

// Drops the options that are for hipcc itself, which clang does not know.
Words WithoutHipccOptions(Words options);

// The targets of this machine's AMD GPUs, as the kernel lists them below `root`.
Words NativeAmdTargets(const std::string& root = "");

}  // namespace gpucc
