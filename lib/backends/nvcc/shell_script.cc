#include "lib/backends/nvcc/shell_script.h"

#include "lib/support/paths.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

bool ReadLine(StringRef line, ShellScript& script) {
  if (line.starts_with("nvcc warning")) {
    script.warnings += Concat(line, "\n");
    return true;
  }
  if (!line.consume_front("#$ ")) return line.trim().empty();
  const auto [name, value] = line.split('=');
  if (line.contains('=') &&
      llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; })) {
    script.variables[name.str()] = value.str();
    return true;
  }
  Words argv = SplitShellLine(line, script.variables).value_or(Words{});
  if (argv.empty()) return false;
  const bool removes = argv.size() == 2 && argv[0] == "rm" && line.contains(kNvccTemporary);
  if (!removes) script.commands.push_back(std::move(argv));
  return true;
}

}  // namespace

StatusOr<Command> ShellScript::CommandFor(Words argv, const std::string& scratch) const {
  const auto path = variables.find("PATH");
  const Words found = FindPrograms(argv[0], path == variables.end() ? SearchPath() : path->second);
  if (found.empty()) {
    return Error(Concat("the CUDA toolkit has no ", argv[0]),
                 {.hint = "install the whole toolkit"});
  }
  argv[0] = found.front();
  Command command{std::move(argv), {variables.begin(), variables.end()}};
  command.environment["TMPDIR"] = scratch;
  // nvcc lists these too, but only nvcc reads them.
  for (const char* name : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"})
    command.environment.erase(name);
  return command;
}

ShellScript ReadShellScript(StringRef text) {
  ShellScript script;
  for (const StringRef line : llvm::split(text, '\n')) {
    if (!ReadLine(line, script) && script.not_understood.empty())
      script.not_understood = line.str();
  }
  return script;
}

}  // namespace gpucc
