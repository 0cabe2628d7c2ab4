#include "driver/host_line.h"

#include "driver/host_unit.h"
#include "driver/open_cache.h"
#include "driver/statistics.h"
#include "lib/options/base_dir.h"
#include "lib/options/parser.h"
#include "lib/options/response_files.h"
#include "lib/run/diagnostics.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

// Applies base-dir to a compile of one source, with the cache on or off.
StatusOr<HostJob> MakeJob(const Settings& settings, const HostCompiler& compiler, Invocation line,
                          Words arguments) {
  GPUCC_ASSIGN(HostJob job, MakeHostJob(compiler, line, std::move(arguments)));
  if (settings.base_dir.empty() || !IsPlainCompiler(compiler)) return job;
  AddBasePrefixMap(line, settings.base_dir);
  MakePathsRelative(line, settings.base_dir, Argument::kHostSource);
  // gcc would turn the path of a system header back into an absolute one, if that is shorter.
  if (!IsNamedClang(compiler))
    line.arguments.push_back({Argument::kGeneral, {"-fno-canonical-system-headers"}});
  Words respelled;
  for (const Argument& argument : line.arguments) Append(respelled, argument.words);
  return MakeHostJob(compiler, line, std::move(respelled));
}

// Gives nothing if the compiler is still to be run, and then sets `why_uncached`.
std::optional<Status> RunThroughCache(const Settings& settings, const Invocation& line,
                                      const StatusOr<HostJob>& job, std::string& why_uncached) {
  const bool coloured = WantsColour(line.WordsOf({Argument::kGeneral}));
  const std::unique_ptr<Cache> cache = OpenCache(line, settings, coloured);
  if (cache == nullptr) {
    why_uncached = WhyNoCache(line, settings);
    return std::nullopt;
  }
  StepLog step_log(settings);
  Status refusal = job.status();
  if (job.ok()) {
    HostUnit unit(*job, settings, *cache, step_log, coloured);
    refusal = unit.Prepare();
    if (refusal.ok()) return unit.Run();
  }
  why_uncached = Message(refusal);
  step_log.ExplainUncached(line.WordsOf({Argument::kHostSource, Argument::kGpuSource}).front(),
                           why_uncached);
  CountUncached(*cache, line.Has(Argument::kGpuSource) ? CompileKind::kGpu : CompileKind::kHost,
                Message(refusal));
  return std::nullopt;
}

}  // namespace

Status RunHostLine(const Settings& settings, const HostCompiler& compiler, Words arguments) {
  StatusOr<Words> expanded = ExpandResponseFiles(arguments);
  const StatusOr<Invocation> line = expanded.ok() ? ParseArguments(*expanded) : expanded.status();
  // It is for the compiler to say what is wrong with the line.
  if (!line.ok()) return ExecProcess(compiler.CommandFor(arguments));
  std::string why_uncached = IsRunByGpucc() ? "another gpucc started it" : kProbeIsUncached;
  if (!IsProbeOrLink(*line) && !IsRunByGpucc()) {
    why_uncached = "the cache is off for host compiles";
    const StatusOr<HostJob> job = MakeJob(settings, compiler, *line, *std::move(expanded));
    if (settings.cache_host) {
      if (const std::optional<Status> done = RunThroughCache(settings, *line, job, why_uncached))
        return *done;
    }
    if (job.ok() && !settings.base_dir.empty()) arguments = job->arguments;
  }
  const Command command = compiler.CommandFor(arguments);
  if (settings.explain) Say("host compiler", ShellLine(command.argv));
  return HandOverTraced(*line, settings, command, why_uncached);
}

}  // namespace gpucc
