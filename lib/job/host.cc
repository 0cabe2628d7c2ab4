#include "lib/job/host.h"

#include "lib/options/languages.h"

namespace gpucc {

Words HostArguments(ArrayRef<Argument> arguments, const Toolchain& toolchain) {
  Words words;
  bool preprocesses = false;
  for (const Argument& argument : arguments) {
    if (!argument.cuda_only) Append(words, argument.words);
    preprocesses |= argument.kind == Argument::kHostSource && IsPreprocessed(argument);
  }
  if (preprocesses && toolchain.cuda.ok() && !llvm::is_contained(words, "-nostdinc")) {
    for (const std::string& folder : toolchain.cuda->include_dirs) {
      Append(words, {toolchain.cuda->is_shadowed ? "-isystem" : "-idirafter", folder});
    }
  }
  return words;
}

Step HostCompileStep(const Invocation& invocation, const Argument& source,
                     const Toolchain& toolchain, const std::string& scratch) {
  std::vector<Argument> arguments;
  for (const Argument& argument : invocation.arguments) {
    if (&argument == &source && !source.language.empty()) {
      arguments.push_back({Argument::kLanguage, {"-x", source.language}});
    }
    const bool is_input = argument.is_source() || argument.kind == Argument::kLinkFile;
    if (&argument == &source || (!is_input && argument.kind != Argument::kLanguage)) {
      arguments.push_back(argument);
    }
  }
  Command command = toolchain.host.CommandFor(HostArguments(arguments, toolchain));
  command.environment["TMPDIR"] = scratch;
  return {"host compile", "", {command}, {.cost = 5}};
}

bool RunsLinker(const Invocation& invocation) {
  if (invocation.mode >= Mode::kObject || invocation.asks_information) return false;
  return llvm::any_of(invocation.arguments, [](const Argument& argument) {
    return argument.kind == Argument::kLinkFile || argument.kind == Argument::kLinkInput ||
           (argument.is_source() && !IsHeader(argument));
  });
}

}  // namespace gpucc
