// The compile of one GPU source: what goes in and what must come out, settled before any planning.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/action/step.h"
#include "lib/job/compiler_options.h"
#include "lib/job/host.h"
#include "lib/job/host_traits.h"
#include "lib/job/module_id.h"
#include "lib/options/invocation.h"
#include "lib/toolkit/rocm_toolkit.h"

namespace gpucc {

struct GpuJob {
  const Invocation* invocation = nullptr;
  const Settings* settings = nullptr;
  HostCompiler host;
  CudaToolkit toolkit;  // Empty for HIP and SYCL.

  std::string source;
  std::string stdin_path;  // Holds the text, when the source can be read only once.
  std::string scratch;     // The job's own folder. Its path needs no quoting.
  Mode mode = Mode::kObject;
  std::string output;                // "-" is standard output. Empty for -fsyntax-only and -M.
  bool output_is_temporary = false;  // It is there only to be linked.
  DepfileOptions depfile;            // With its path and targets filled in.
  std::vector<TargetOption> targets;
  HostTraits traits;
  std::string host_wrapper;  // WrapperCommands(host), if the cache is on.
  IdParts id_parts;
  std::string module_id;  // For clang only.

  GpuLanguage language = GpuLanguage::kCuda;
  std::optional<ClangCompiler> clang;  // The compiler, unless that is nvcc.
  std::optional<RocmToolkit> rocm;
  Words amd_targets;
  bool coloured = false;  // Whether the tools should colour their messages.

  // The files that the job leaves, side files included.
  Words Outputs() const;
  // Fails, saying why, if no result of this job may be reused.
  Status CheckCacheable() const;
  // A digest that names this compile across builds: it depends on the paths of the source and
  // output, but not on options or contents.
  std::string Identity() const;
};

// `source` is one of `invocation.arguments`. The job refers to `invocation` and `settings`.
StatusOr<GpuJob> MakeGpuJob(const Invocation& invocation, const Argument& source,
                            const Settings& settings, const Toolchain& toolchain,
                            const std::string& scratch);

}  // namespace gpucc
