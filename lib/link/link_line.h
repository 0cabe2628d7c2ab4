// The host compiler's command line for a link, with the runtimes that it needs.
#pragma once

#include <string>

#include "lib/job/host.h"
#include "lib/link/link_inputs.h"

namespace gpucc {

struct LinkLine {
  Words arguments;
  // Set when sources on the line may or may not call the shared runtime. These arguments must be
  // added, and the link redone, if the result turns out to need it.
  Words rpath_if_needed;
  std::vector<LinkerOption> side_files;  // The options that make the linker write another file.
  // False under -r, -nostdlib and -nodefaultlibs, where gpucc adds nothing.
  bool is_final = true;
  bool is_partial = false;  // Under -r.
};

// Puts -Xlinker before each word. Unlike -Wl, that does not split at commas, and unlike a plain
// input, the word is not taken for a source after an earlier -x.
Words ForLinker(ArrayRef<std::string> words);

// GPU sources on the line must have been replaced by their objects.
StatusOr<LinkLine> MakeLinkLine(const Invocation& invocation, const Settings& settings,
                                const Toolchain& toolchain, const LinkInputs& inputs,
                                LibrarySearch& search);

}  // namespace gpucc
