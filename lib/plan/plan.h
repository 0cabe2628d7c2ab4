// The steps that compile one source.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lib/plan/step.h"
#include "lib/support/fallback.h"

namespace gpucc {

// A finished file in the scratch folder, and where the user wants it. Nothing is delivered until
// every step has succeeded, so a failure leaves no partial output.
struct Delivery {
  std::string from;
  std::string to;
};

struct Plan {
  std::string source;
  std::string scratch;   // The steps' temporary folder, which must reach no output, key or message.
  std::string identity;  // The same for every compile of this source to this output.

  std::vector<Step> steps;
  std::vector<Delivery> deliveries;
  Words written_in_place;            // Outputs that a step writes itself. A failure removes them.
  std::string warnings;              // From planning.
  Words remarks;                     // For the explain setting.
  std::optional<Fallback> fallback;  // Set if one step runs the whole of nvcc.

  // Can be called once the files in `origins_inputs` exist. Empty if the origins cannot be known.
  std::function<StatusOr<Origins>()> origins;
  Words origins_inputs;
};

// For -###: a comment that names each step and what it waits for, then its command.
std::string FormatPlan(const Plan& plan);

}  // namespace gpucc
