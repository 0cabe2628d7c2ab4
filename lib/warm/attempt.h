// One attempt to run a step's program warm.
#pragma once

#include <atomic>

#include "lib/action/plan.h"
#include "lib/cache/cache.h"
#include "lib/options/settings.h"

namespace gpucc::warm {

struct Attempt {
  const Plan& plan;
  const Step& step;
  const Command& command;  // The step's own, with its hints applied.
  Capture capture;
  Cache& cache;
  const Settings& settings;
  const std::atomic<bool>& cancel;
  std::string folder;  // An empty folder in the scratch folder.

  double cpu_seconds = 0;  // Of all that ran, even in vain.
};

// A function that makes an attempt either leaves the step's outputs and gives this, or fails. Then
// the first line of its error says why the program must run cold, and names no file.
struct Success {
  ProcessResult process;
  size_t bytes_skipped = 0;  // Of the text, thanks to an earlier run.
  bool is_cut_off = false;   // cicc only parsed: its PTX came from the cache.
};

}  // namespace gpucc::warm
