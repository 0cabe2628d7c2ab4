// The names under which the text report and the HTML page group a build's steps.
#pragma once

#include <string>

#include "lib/run/trace.h"

namespace gpucc {

// A front end for compute_80 is part of what sm_80 costs, so both are labelled "sm_80".
std::string TargetLabel(const TraceEvent& event);

inline constexpr const char* kHere = "this machine";
std::string PlaceLabel(const TraceEvent& event);

// The folder that holds every event's source. Empty if that is only the root.
std::string CommonFolder(ArrayRef<TraceEvent> events);
// The event's source, relative to that folder.
std::string FileLabel(const TraceEvent& event, StringRef common_folder);

}  // namespace gpucc
