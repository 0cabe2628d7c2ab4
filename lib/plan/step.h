// One unit of work in a compile.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lib/support/process.h"

namespace gpucc {

// Something that a result depends on. The label lets a cache miss be explained.
struct Fact {
  std::string label;
  std::string value;
};

// What a compile read, so that the cache can tell later whether it would read the same again.
struct Origins {
  Words sources;  // With the headers.
  Words search_dirs;
  Words tools;
  Words macro_options;
  std::string assembled_text;      // The file that the host compiler gets, which may hold asm.
  bool assembles_sources = false;  // There is no such file: asm goes straight from the sources.
};

// A step runs once every step that lists one of its inputs as an output has finished. Nothing else
// orders steps, and a cacheable step's key is made of its command, inputs, tools and facts.
struct Step {
  std::string name;    // "cicc"
  std::string target;  // "compute_80", or empty

  Command command;
  Words inputs;
  Words outputs;

  // Runs inside gpucc in place of the command. It either writes the outputs, or gives the step that
  // will. A step with both is printed as its command.
  std::function<StatusOr<std::optional<Step>>()> action;
  // Amends the outputs after the command succeeded, before they are cached.
  std::function<Status()> finish;
  // May rewrite what the command printed, and give a better error than that text if it failed.
  std::function<Status(ProcessResult&)> interpret;

  // For a step that takes a shortcut. If a command that depends on its outputs fails, this takes
  // its place and all that depends on them runs again.
  std::shared_ptr<const Step> fallback;
  std::string counter;  // One of the cache's statistics, which counts the runs of this step.
  std::string remark;   // For the explain setting.

  bool cacheable = false;
  Words tools;  // Files that are part of the program, beyond argv[0].
  std::vector<Fact> facts;
  // The messages quote files that are not inputs, so a result that has any is not reused.
  bool messages_quote_sources = false;
  bool assembles = false;  // So .incbin in an input would read a file that no key covers.

  // For a cacheable step that does its own preprocessing: what it read, once it has run.
  std::function<StatusOr<Origins>()> origins;
  // A macro that the command defines and few sources use. It joins the key only for those.
  std::string rare_macro;

  // The messages are about the source, so other targets' steps will repeat them one by one.
  bool is_front_end = false;
  double cost = 0;                     // Running time, relative to other steps.
  uint64_t memory_per_input_byte = 0;  // Peak memory grows with the input about like this.
  uint64_t memory = 0;                 // Peak memory beyond what the inputs explain.

  // Work inside gpucc needs no slot, unless it has an estimate of its memory.
  bool is_brief() const { return action && memory == 0 && memory_per_input_byte == 0; }
  std::string Title() const { return target.empty() ? name : Concat(name, " ", target); }
};

// A step that only runs `work` inside gpucc.
Step InternalStep(std::string name, Words inputs, Words outputs, std::function<Status()> work);

}  // namespace gpucc
