// Keeps the user's words away from nvcc.
//
// nvcc splits values at commas and hands its commands to a shell, so it is told only placeholders,
// and its host compiler is a link to gpucc called gpucc-host. When gpucc runs the steps itself, it
// puts the real words into nvcc's listing. When nvcc runs them, gpucc-host does.
#pragma once

#include <string>

#include "lib/support/status.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {

inline constexpr StringRef kHostShimName = "gpucc-host";

struct HostShim {
  std::string scratch;
  HostCompiler host;
  Words options;          // For every pass.
  Words macros;           // For the passes that read the user's source.
  Words forced_includes;  // Likewise, after cuda_runtime.h.
  std::string source;
  std::string stdin_path;
  // These three apply only when nvcc runs the steps.
  Words depfile_options;  // As PassDepfileOptions gives them for DepfilePlaceholder().
  Words compile_mode;     // In place of -c.
  std::string output;     // In place of OutputPlaceholder(), unless empty.
  // On nvcc's own command line the options mean what nvcc makes of them, so it gets the real ones
  // and the real host compiler. Only the source and the output are placeholders then.
  bool only_files = false;

  std::string Program() const;
  std::string SourcePlaceholder() const { return scratch + "/source.cu"; }
  std::string OutputPlaceholder() const { return scratch + "/output"; }
  std::string DepfilePlaceholder() const { return scratch + "/pass"; }

  // Writes the link and its data, and gives the options that make nvcc use them.
  StatusOr<Words> Install() const;

  // `arguments` are nvcc's for its host compiler.
  Words Substitute(ArrayRef<std::string> arguments) const;
  static bool HasPlaceholder(StringRef word);
};

// The main function of gpucc-host. Returns only on failure.
Status RunHostShim(StringRef program, ArrayRef<std::string> arguments);

}  // namespace gpucc
