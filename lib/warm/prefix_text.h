// Preprocessed text in the form that shares the longest prefix with other sources' texts.
//
// Two sources that start with the same headers still differ early: in their own names, and in the
// line markers around each #include. So the markers are reduced to those that a line of code needs,
// and a placeholder can stand for the main file's name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/support/text.h"

namespace gpucc::warm {

// A place where the text passes from one file to another, and so where a prefix may end.
struct Boundary {
  size_t offset = 0;
  std::string digest;  // Of the family, and of all the text before it.
  bool enters_main_file = false;
};

struct PrefixText {
  std::string text;
  std::vector<Boundary> boundaries;  // The first is at offset zero.
};

struct PrefixOptions {
  std::string family;  // See history.h.
  bool keeps_markers = false;
  std::string main_file;  // The name to give it, without quotes. Empty: its own.
  // Which line markers get that name. The first one covers no code.
  enum Renames { kAllMarkers, kBeforeHeaders, kFirstMarker };
  Renames renames = kAllMarkers;
  // Whether a boundary may stand before the line that starts at this place in the given text.
  llvm::function_ref<bool(const char*)> may_cut;
};

// Gives nothing if the text has no line markers, or if ForEachCodeLine() cannot follow it.
std::optional<PrefixText> MakePrefixText(StringRef text, const PrefixOptions& options);

}  // namespace gpucc::warm
