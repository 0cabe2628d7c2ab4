#include "lib/cluster/host_compiler_parts.h"

#include "lib/formats/line_markers.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"

namespace gpucc::cluster {
namespace {

// Under -###, both drivers print each command on an indented line, and gcc ends it with a bar if
// its output is piped to the next.
StatusOr<std::vector<Words>> ListCommands(Command command) {
  Status refusal = Error("the host compiler does not list its commands");
  command.argv.emplace_back("-###");
  const StatusOr<ProcessResult> listing = RunProcess(command);
  if (!listing.ok() || !listing->ok() || ContainsAny(listing->err, {"warning:", "note:"}))
    return refusal;
  std::vector<Words> commands;
  for (StringRef line : llvm::split(listing->err, '\n')) {
    if (!line.consume_front(" ") || line.starts_with("(")) continue;
    line.consume_back(" |");
    commands.push_back(SplitShellLine(line).value_or(Words{}));
    if (commands.back().size() < 2) return refusal;
  }
  return commands;
}

// For debug information, gcc takes its working folder from the text's second line if it is there.
StatusOr<std::string> CopyWithWorkingFolder(const std::string& path) {
  GPUCC_ASSIGN(const auto file, MapFile(path));
  const auto [first, rest] = file->getBuffer().split('\n');
  std::string copy = WithExtension(path, ".here.ii");
  GPUCC_TRY(WriteFile(
      copy, Concat(first, "\n# 1 ", QuoteForMarker(WorkingDirectory() + "//"), "\n", rest)));
  return copy;
}

}  // namespace

StatusOr<HostCompilerParts> TakeApart(const Action& action, const Command& command) {
  GPUCC_ASSIGN(std::vector<Words> commands, ListCommands(command));
  HostCompilerParts parts{{.inputs = {action.inputs[0]}, .outputs = action.outputs}};
  Words& argv = parts.compiler.command.argv;
  if (commands.size() == 1 && commands[0][1] == "-cc1") {
    argv = commands[0];
    return parts;
  }
  const Words assemblers = commands.size() == 2 ? FindPrograms(commands[1][0]) : Words{};
  if (assemblers.empty() || FileName(commands[0][0]) != "cc1plus" || commands[0].back() != "-")
    return Error("the host compiler runs unusual commands");

  argv = commands[0];
  argv.back() = WithExtension(action.outputs[0], ".s");
  parts.compiler.outputs = {argv.back()};
  parts.assembler = Command{commands[1], command.environment, /*stdin_path=*/argv.back()};
  parts.assembler->argv[0] = assemblers[0];
  if (AnyStartsWith(argv, {"-g"})) {
    const StatusOr<std::string> copy = CopyWithWorkingFolder(action.inputs[0]);
    if (!copy.ok()) return Error("a temporary file cannot be written");
    std::ranges::replace(argv, action.inputs[0], *copy);
    parts.compiler.inputs = {*copy};
  }
  return parts;
}

}  // namespace gpucc::cluster
