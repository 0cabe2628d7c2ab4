#include "lib/action/builtin.h"

#include <utility>

namespace gpucc {
namespace {

constexpr StringRef kPrefix = "gpucc:";
const Builtin* last_registered = nullptr;

}  // namespace

Words BuiltinCall::Values(StringRef name) const {
  Words values;
  for (StringRef argument : arguments) {
    if (argument.consume_front(name) && argument.consume_front("=")) values.emplace_back(argument);
  }
  return values;
}

Words Named(StringRef name, ArrayRef<std::string> values) {
  Words arguments;
  for (const std::string& value : values) arguments.push_back(Concat(name, "=", value));
  return arguments;
}

Builtin::Builtin(const char* name, Status (*run)(BuiltinCall&), Kind kind) noexcept
    : name(name), run(run), kind(kind), next_(std::exchange(last_registered, this)) {}

const Builtin* Builtin::For(ArrayRef<std::string> command) {
  StringRef name = command.front();
  const Builtin* tool = name.consume_front(kPrefix) ? last_registered : nullptr;
  while (tool != nullptr && tool->name != name) tool = tool->next_;
  return tool;
}

Words Builtin::With(ArrayRef<std::string> arguments) const {
  return ConcatWords({Concat(kPrefix, name), arguments});
}

Step Builtin::MakeStep(Words inputs, Words outputs, ArrayRef<std::string> arguments) const {
  return {name, "", {{With(arguments)}, std::move(inputs), std::move(outputs)}};
}

}  // namespace gpucc
