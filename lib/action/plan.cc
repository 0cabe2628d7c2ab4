#include "lib/action/plan.h"

#include <map>

#include "lib/action/builtin.h"
#include "lib/support/json_text.h"
#include "lib/support/shell_words.h"
#include "llvm/Support/FormatVariadic.h"

namespace gpucc {
namespace {

namespace json = llvm::json;

json::Array StepsJson(ArrayRef<Step> steps, const std::string& scratch) {
  json::Array list;
  for (const auto& [name, target, action, hints, candidates, recovery] : steps) {
    list.push_back(WithoutEmptyValues(json::Object{{"name", name},
                                                   {"target", target},
                                                   {"action", RelativeTo(action, scratch)},
                                                   {"cacheable", hints.cacheable},
                                                   {"candidates", StepsJson(candidates, scratch)},
                                                   {"recovery", StepsJson(recovery, scratch)}}));
  }
  return list;
}

}  // namespace

std::string FormatPlan(const Plan& plan) {
  // The programs that a built-in tool may choose to run are shown after it.
  std::vector<const Step*> steps;
  for (const Step& step : plan.steps) {
    steps.push_back(&step);
    if (IsBuiltin(step)) llvm::append_range(steps, llvm::make_pointer_range(step.candidates));
  }
  std::map<std::string, std::string> producers;
  for (const Step* step : steps) {
    for (const std::string& output : step->action.outputs) producers[output] = step->Title();
  }
  std::string text;
  for (const auto& [i, step] : llvm::enumerate(steps)) {
    Words after;
    if (plan.in_order && i > 0) after.push_back(steps[i - 1]->Title());
    for (const std::string& input : step->action.inputs) {
      if (producers.contains(input) && !llvm::is_contained(after, producers[input]))
        after.push_back(producers[input]);
    }
    text += Concat("# ", ShellLine({plan.source}), ": ", step->Title(),
                   IsBuiltin(*step) ? ", inside gpucc" : "",
                   after.empty() ? "" : " (after " + llvm::join(after, ", ") + ")", "\n");
    if (!IsBuiltin(*step)) text += Concat(" ", ShellLine(step->action.command.argv), "\n");
  }
  return text;
}

std::string FormatPlanAsJson(const Plan& plan) {
  json::Object deliveries;
  for (const auto& [from, to] : plan.deliveries)
    deliveries[ReplaceAll(from, plan.scratch + "/", "")] = JsonText(to);
  const json::Value value = WithoutEmptyValues(
      json::Object{{"source", JsonText(plan.source)},
                   {"steps", StepsJson(plan.steps, plan.scratch)},
                   {"in_order", plan.in_order},
                   {"deliveries", std::move(deliveries)},
                   {"remarks", JsonTexts(plan.remarks)},
                   {"fallback", JsonText(plan.fallback.value_or(Fallback()).ToString())}});
  return llvm::formatv("{0:2}\n", value).str();
}

}  // namespace gpucc
