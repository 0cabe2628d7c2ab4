#include "lib/plan/plan.h"

#include <map>

#include "lib/support/shell_words.h"

namespace gpucc {

std::string FormatPlan(const Plan& plan) {
  std::map<std::string, const Step*> producers;
  for (const Step& step : plan.steps) {
    for (const std::string& output : step.outputs) producers[output] = &step;
  }
  std::string text;
  for (const Step& step : plan.steps) {
    Words after;
    for (const std::string& input : step.inputs) {
      const auto producer = producers.find(input);
      if (producer != producers.end() && !llvm::is_contained(after, producer->second->Title())) {
        after.push_back(producer->second->Title());
      }
    }
    text += Concat("# ", ShellLine({plan.source}), ": ", step.Title(),
                   step.command.argv.empty() ? ", inside gpucc" : "",
                   after.empty() ? "" : " (after " + llvm::join(after, ", ") + ")", "\n");
    if (!step.command.argv.empty()) text += Concat(" ", ShellLine(step.command.argv), "\n");
  }
  return text;
}

}  // namespace gpucc
