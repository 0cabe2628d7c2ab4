// Spares the preprocessor most of cudafe++'s output.
//
// That file must be preprocessed, for a few macros and for the stub that it includes at its end.
// But nearly all of it is megabytes of text that has been preprocessed once and would come out as
// it went in. A skeleton has those parts cut out, and they are put back afterwards.
#pragma once

#include <optional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

struct Skeleton {
  // Fails to preprocess if a name in a cut is a macro at that place.
  std::string text;
  Words cuts;  // Without their #if 0 blocks, where cudafe++ leaves the bodies of device functions.
};

// Cuts nothing after the first line whose effect on later ones it does not know.
Skeleton MakeSkeleton(StringRef source);

// Gives nothing if the cuts' places did not all come through.
std::optional<std::string> FillSkeleton(StringRef preprocessed, const Words& cuts);

}  // namespace gpucc
