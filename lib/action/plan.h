// A plan: the steps that compile one source, or that make up one stage of a link.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/action/step.h"
#include "lib/support/fallback.h"

namespace gpucc {

// A finished file in the scratch folder, and where the user wants it. Nothing is delivered until
// every step has succeeded, so a failure leaves no partial output.
struct Delivery {
  std::string from;
  std::string to;
};

// The part of a compile that a comment or a moved line cannot change. See driver/cut_off_runner.h.
struct CutOff {
  std::string gate;  // The digest of the code, which the steps that can be cut off wait for.
  Words outputs;     // What those steps make that is needed afterwards.
  Words read_sets;   // All that they read besides the preprocessed texts.
};

struct Plan {
  std::string source;
  std::string scratch;   // The steps' temporary folder, which must reach no output, key or message.
  std::string identity;  // The same for every compile of this source to this output.

  std::vector<Step> steps;
  // Runs the steps one after another, for when not all the files that pass between them are known.
  bool in_order = false;
  std::vector<Delivery> deliveries;
  Words written_in_place;  // Outputs that a step writes itself. A failure removes them.
  // The read sets that together cover the whole compile. If there are none, gpucc cannot tell what
  // the compile read, and stores no full hit.
  Words read_sets;
  std::optional<CutOff> cut_off;
  std::string warnings;              // From planning.
  Words remarks;                     // Shown under --gpucc-explain=1.
  std::optional<Fallback> fallback;  // Set if one step runs the whole of nvcc.
};

// For -###: a comment that names each step and what it waits for, then its command.
std::string FormatPlan(const Plan& plan);
// For -###=json. Paths in the scratch folder are relative.
std::string FormatPlanAsJson(const Plan& plan);

}  // namespace gpucc
