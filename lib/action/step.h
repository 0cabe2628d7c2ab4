// A step: an action in its place in a plan.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/action/action.h"

namespace gpucc {

// The programs that can start warm: from the state in which an earlier run had read the same
// prefix of its first input. See lib/warm.
enum class WarmStart { kNone, kCudafe, kCicc, kGcc };

// The programs that a remote-execution cluster can run. See lib/cluster.
enum class Remote { kNever, kFrontEnd, kPtxas, kHostCompiler };

// How to schedule, cache and report a step. None of it changes the outputs, so none is in the key.
struct Hints {
  double cost = 0;                     // Running time, relative to other steps.
  uint64_t memory = 0;                 // Peak memory beyond what the inputs explain.
  uint64_t memory_per_input_byte = 0;  // Peak memory grows with the input about like this.
  bool cacheable = false;
  // The step parses the source, so the steps for other targets will repeat many of its messages.
  // Each of those is shown only once.
  bool is_front_end = false;
  // The PATH that the program runs with. It differs between users, so the cache key covers the
  // tools found through it instead.
  std::string search_path;
  // The -I options of a compile of preprocessed text. Only an assembler that reads further files
  // uses them, and such a result is never stored.
  Words assembler_folders;
  // A macro that the command defines and few sources use, such as __CUDA_ARCH_LIST__. If the source
  // never names it, the result is stored under a key without its definition, so that a new value is
  // no cache miss.
  std::string rare_macro;
  WarmStart warm_start = WarmStart::kNone;
  bool is_verified_version = false;    // Warm starts are known to be exact with this program.
  bool has_debug_information = false;  // The outputs may hold file names and line numbers.
  // The step waits for the gate of the plan's CutOff, and is spared if that code is known.
  bool can_be_cut_off = false;
  Remote remote = Remote::kNever;
  std::string why_not_remote;  // For such a program that is kept on this machine.
  std::string counter;         // One of the cache's statistics, which counts the runs of this step.
  std::string remark;          // Shown under --gpucc-explain=1.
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
  // For a step that takes a shortcut that could break a valid source, as pruning does: the steps
  // that write its outputs the safe way. If a program that depends on those outputs fails, the step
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
