// A step: an action in its place in a plan.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/action/action.h"

namespace gpucc {

// How to schedule, cache and report a step. None of it changes the outputs, so none is in the key.
struct Hints {
  double cost = 0;                     // Running time, relative to other steps.
  uint64_t memory = 0;                 // Peak memory beyond what the inputs explain.
  uint64_t memory_per_input_byte = 0;  // Peak memory grows with the input about like this.
  bool cacheable = false;
  // The messages are about the source, so other targets' steps will repeat them one by one.
  bool is_front_end = false;
  // The program's PATH. The key has the tools that it leads to instead.
  std::string search_path;
  // A macro that the command defines and few sources use. A result of a source that never names it
  // is stored under the key of the action without it.
  std::string rare_macro;
  std::string counter;  // One of the cache's statistics, which counts the runs of this step.
  std::string remark;   // For the explain setting.
};

// A step runs once every step that lists one of its inputs as an output has finished.
//
// A choice that must wait for other steps' outputs is made by a built-in tool, which *expands* its
// step into further steps. Those take over the outputs that they list.
struct Step {
  std::string name;    // "cicc"
  std::string target;  // "compute_80", or empty
  Action action;
  Hints hints;
  // Steps that were planned ahead, for the built-in tool to expand into if it needs them.
  std::vector<Step> candidates;
  // For a step that takes a shortcut. If a program that depends on its outputs fails, the step
  // expands into these, and all that depends on it runs again.
  std::vector<Step> recovery;

  std::string Title() const { return target.empty() ? name : Concat(name, " ", target); }

  // Moves PATH from the action to the hints.
  void TakePathOutOfKey() {
    if (auto path = action.command.environment.extract("PATH"))
      hints.search_path = path.mapped().value_or("");
  }
};

}  // namespace gpucc
