// Follows a link line to the files that the linker will read, and scans them.
#pragma once

#include <map>
#include <string>

#include "lib/job/host.h"
#include "lib/link/library_search.h"
#include "lib/link/object_scan.h"

namespace gpucc {

struct LinkInputs {
  LinkNeeds needs;
  bool names_static_runtime = false;
  bool is_partial = false;      // The linker is given -r.
  bool has_unknown = false;     // A library that only the linker can find.
  bool has_own_layout = false;  // A script of the user's decides where the fat binaries go.
  // The toolkit's libraries that the linker would not find by itself, by what follows -l.
  std::map<std::string, std::string> toolkit_libraries;
};

// The sources that gpucc compiled for this link, by the paths of their temporary objects.
using ObjectSources = std::map<std::string, std::string>;

LinkInputs ReadLinkInputs(const Invocation& invocation, const Toolchain& toolchain,
                          ArrayRef<LinkerOption> options, const ObjectSources& sources,
                          LibrarySearch& search);

}  // namespace gpucc
