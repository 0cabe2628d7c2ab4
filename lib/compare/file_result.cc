#include "lib/compare/file_result.h"

#include "lib/support/json_text.h"

namespace gpucc {

namespace json = llvm::json;

json::Value StepsJson(const std::map<std::string, double>& step_seconds) {
  json::Object steps;
  for (const auto& [name, seconds] : step_seconds) steps[name] = seconds;
  return steps;
}

json::Value toJSON(const Difference& difference) {
  return json::Object{{"target", JsonText(difference.target)},
                      {"function", JsonText(difference.function)},
                      {"what", JsonText(difference.what)},
                      {"reference", JsonTexts(difference.reference_lines)},
                      {"gpucc", JsonTexts(difference.gpucc_lines)}};
}

json::Value toJSON(const FileResult& result) {
  return json::Object{{"file", JsonText(result.file)},
                      {"not_compared", JsonText(result.not_compared)},
                      {"fallback", JsonText(result.fallback)},
                      {"differences", result.differences},
                      {"functions", result.functions},
                      {"cpu_seconds", json::Object{{"reference", result.reference_seconds},
                                                   {"gpucc", result.gpucc_seconds}}},
                      {"steps", StepsJson(result.step_seconds)}};
}

bool fromJSON(const json::Value& value, Difference& difference, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("target", difference.target) &&
         object.map("function", difference.function) && object.map("what", difference.what) &&
         object.map("reference", difference.reference_lines) &&
         object.map("gpucc", difference.gpucc_lines);
}

bool fromJSON(const json::Value& value, FileResult& result, json::Path path) {
  json::ObjectMapper object(value, path);
  std::map<std::string, double> seconds;
  if (!object || !object.map("cpu_seconds", seconds)) return false;
  result.reference_seconds = seconds["reference"];
  result.gpucc_seconds = seconds["gpucc"];
  return object.map("file", result.file) && object.map("not_compared", result.not_compared) &&
         object.map("fallback", result.fallback) && object.map("differences", result.differences) &&
         object.map("functions", result.functions) && object.map("steps", result.step_seconds);
}

}  // namespace gpucc
