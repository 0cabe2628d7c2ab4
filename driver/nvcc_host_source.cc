#include "driver/nvcc_host_source.h"

#include "driver/host_line.h"
#include "driver/open_cache.h"
#include "driver/statistics.h"
#include "lib/backends/nvcc/shell_script.h"

namespace gpucc {
namespace {

StatusOr<Command> OnlyCommandOf(Command nvcc) {
  nvcc.argv.emplace_back("--dryrun");
  GPUCC_ASSIGN(const ProcessResult listed, RunProcess(nvcc));
  if (!listed.ok()) return Error("the compile failed");
  const ShellScript script = ReadShellScript(listed.err);
  if (script.commands.size() != 1 || !script.not_understood.empty())
    return Error("nvcc does more for it than run the host compiler");
  GPUCC_ASSIGN(Command command, script.CommandFor(script.commands[0], ""));
  command.environment.erase("TMPDIR");
  PrintOutput({.err = script.warnings});
  return command;
}

}  // namespace

std::optional<Status> CompileHostSourceOfNvcc(const Settings& settings, Command nvcc,
                                              const std::string& source) {
  const bool caches = settings.cache && settings.cache_host;
  if ((!caches && settings.base_dir.empty()) || IsRunByGpucc()) return std::nullopt;
  const StatusOr<Command> command = OnlyCommandOf(std::move(nvcc));
  StatusOr<HostCompiler> compiler =
      command.ok() ? FindCompilerNamed(command->argv[0]) : command.status();
  if (compiler.ok()) {
    compiler->environment = command->environment;
    return RunHostLine(settings, *compiler, ArrayRef(command->argv).drop_front().vec());
  }
  if (const std::unique_ptr<Cache> cache = caches ? OpenCache({}, settings, false) : nullptr) {
    if (settings.explain) Say(source, Concat("not cached: ", Message(compiler.status())));
    CountUncached(*cache, CompileKind::kHost, Message(compiler.status()));
  }
  return std::nullopt;
}

}  // namespace gpucc
