// The base-dir setting: what makes a compile the same in every checkout of a tree.
#pragma once

#include "lib/options/invocation.h"

namespace gpucc {

// `path` as seen from the working folder, if both are below `base_dir`; else `path` as it is.
std::string RelativeToBase(StringRef path, StringRef base_dir);

// -ffile-prefix-map=BASE=. for each spelling of `base_dir`. None if it is empty.
Words BasePrefixMaps(StringRef base_dir);

// Puts those maps first, so that the user's own maps win.
void AddBasePrefixMap(Invocation& invocation, StringRef base_dir);

// Respells the include folders, forced includes and one kind of source with RelativeToBase.
void MakePathsRelative(Invocation& invocation, StringRef base_dir,
                       Argument::Kind sources = Argument::kGpuSource);

}  // namespace gpucc
