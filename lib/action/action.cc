#include "lib/action/action.h"

#include "lib/support/json_text.h"

// The functions here unpack an action by structured binding, so that a new field fails to compile
// until each of them handles it.
namespace gpucc {

namespace json = llvm::json;

Action RelativeTo(Action action, const std::string& folder) {
  if (folder.empty()) return action;
  const auto shorten = [&](std::string& word) {
    word = word == folder ? "." : ReplaceAll(word, folder + "/", "");
  };
  auto& [command, inputs, outputs, filters, tools, properties, read_set] = action;
  auto& [argv, environment, stdin_path, response_from] = command;
  for (Words* words : {&argv, &inputs, &outputs}) llvm::for_each(*words, shorten);
  for (Words& filter : filters) llvm::for_each(filter, shorten);
  for (auto& [name, value] : environment) {
    if (value) shorten(*value);
  }
  shorten(stdin_path);
  shorten(read_set);
  return action;
}

std::vector<Property> PropertiesOf(const Action& action) {
  const auto& [command, inputs, outputs, filters, tools, properties, read_set] = action;
  const auto& [argv, environment, stdin_path, response_from] = command;
  std::vector<Property> all;
  const auto add = [&](const std::string& label, ArrayRef<std::string> values) {
    for (const std::string& value : values) all.push_back({label, value});
  };
  add(kOptionLabel, argv);
  for (const auto& [name, value] : environment)
    add("variable " + name, value ? "=" + *value : "unset");
  add("list of inputs", inputs);
  add("list of outputs", outputs);
  for (const auto& [i, filter] : llvm::enumerate(filters)) add(Concat("filter ", i + 1), filter);
  add("list of tools", tools);
  add("way of running", {stdin_path, std::to_string(response_from), read_set});
  llvm::append_range(all, properties);
  return all;
}

json::Value toJSON(const Action& action) {
  const auto& [command, inputs, outputs, filters, tools, properties, read_set] = action;
  const auto& [argv, environment, stdin_path, response_from] = command;
  json::Object variables;
  for (const auto& [name, value] : environment)
    variables[name] = value ? JsonText(*value) : nullptr;
  json::Array pairs;
  for (const auto& [label, value] : properties) pairs.push_back(JsonTexts({label, value}));
  return WithoutEmptyValues(
      json::Object{{"arguments", JsonTexts(argv)},
                   {"environment", std::move(variables)},
                   {"stdin", JsonText(stdin_path)},
                   {"response_from", response_from},
                   {"inputs", JsonTexts(inputs)},
                   {"outputs", JsonTexts(outputs)},
                   {"filters", json::Array(llvm::map_range(filters, JsonTexts))},
                   {"tools", JsonTexts(tools)},
                   {"properties", std::move(pairs)},
                   {"read_set", JsonText(read_set)}});
}

bool fromJSON(const json::Value& value, Action& action, json::Path path) {
  auto& [command, inputs, outputs, filters, tools, properties, read_set] = action;
  auto& [argv, environment, stdin_path, response_from] = command;
  json::ObjectMapper object(value, path);
  std::vector<Words> pairs;
  if (!object || !object.mapOptional("properties", pairs)) return false;
  for (const Words& pair : pairs) {
    if (pair.size() != 2) return false;
    properties.push_back({pair[0], pair[1]});
  }
  return object.map("arguments", argv) && object.mapOptional("environment", environment) &&
         object.mapOptional("stdin", stdin_path) &&
         object.mapOptional("response_from", response_from) &&
         object.mapOptional("inputs", inputs) && object.mapOptional("outputs", outputs) &&
         object.mapOptional("filters", filters) && object.mapOptional("tools", tools) &&
         object.mapOptional("read_set", read_set);
}

}  // namespace gpucc
