#include "driver/build.h"

#include <unistd.h>

#include "driver/compile.h"
#include "driver/host_line.h"
#include "lib/job/host_job.h"
#include "lib/link/link.h"
#include "lib/options/base_dir.h"
#include "lib/run/local_runner.h"
#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "lib/support/shell_words.h"
#include "lib/support/temp_dir.h"
#include "lib/toolkit/sycl_toolkit.h"

namespace gpucc {
namespace {

Status HandOver(const Invocation& invocation, const Settings& settings, const Command& command) {
  if (invocation.plan_as_json) {
    Step step{"host compiler", "", {command}};
    std::erase(step.action.command.argv, "-###");
    return WriteFileAtomically("-", FormatPlanAsJson({.steps = {step}}));
  }
  if (settings.explain) Say("host compiler", ShellLine(command.argv));
  if (invocation.print_commands) PrintCommand(command);
  return HandOverTraced(invocation, settings, command,
                        invocation.print_commands ? "its commands are printed" : kProbeIsUncached);
}

Status CheckInputs(const Invocation& invocation) {
  const auto sources = llvm::count_if(invocation.arguments, [](auto& a) { return a.is_source(); });
  if (invocation.mode >= Mode::kObject && !invocation.output.empty() && sources > 1) {
    return Error("-o names one output, but there are several sources and no link",
                 {.hint = "compile one source at a time, or leave out -o"});
  }

  for (const Argument& argument : invocation.arguments) {
    if (argument.kind == Argument::kHostSource && IsDeviceOnly(invocation.mode)) {
      return Error(
          Concat("'", argument.words[0], "' is not a CUDA source, so it has no device code"),
          {.hint = "put -x cuda before it"});
    }
    if (argument.kind != Argument::kLinkFile) continue;
    if (!Exists(argument.words[0])) return FileError("read", argument.words[0], LastError());
    if (invocation.mode >= Mode::kObject) {
      Say("warning",
          Concat(argument.words[0], ": linker input file unused because linking not done"));
    }
  }
  return OkStatus();
}

// A link may compile the line's host sources more than once.
StatusOr<std::string> SaveStandardInput(const Invocation& invocation, const std::string& scratch) {
  if (!llvm::is_contained(invocation.WordsOf({Argument::kHostSource}), "-")) return "";
  GPUCC_ASSIGN(const std::string text, ReadFile("-"));
  GPUCC_TRY(WriteFile(scratch + "/stdin", text));
  return scratch + "/stdin";
}

// An earlier -x c++ must not apply to a SYCL source's object.
ObjectSources ReplaceByObjects(std::vector<Argument>& arguments, const Words& objects) {
  ObjectSources sources;
  std::vector<Argument> replaced;
  size_t next = 0;
  for (const Argument& argument : arguments) {
    if (argument.kind != Argument::kGpuSource) {
      replaced.push_back(argument);
      continue;
    }
    if (argument.language == "c++") replaced.push_back({Argument::kLanguage, {"-x", "none"}});
    sources[objects[next]] = argument.words[0];
    replaced.push_back({Argument::kLinkFile, {objects[next++]}});
  }
  arguments = std::move(replaced);
  return sources;
}

std::string LinkOutput(const Invocation& invocation) {
  return invocation.output.empty() ? "a.out" : invocation.output;
}

// The build system has counted the link as a job already, so it takes no slot of the shared budget.
StatusOr<ProcessResult> RunLinkStage(const Invocation& invocation, StepLog& step_log,
                                     const std::vector<Step>& steps, Capture capture) {
  const Plan plan{.source = LinkOutput(invocation), .steps = steps, .in_order = true};
  LocalRunner runner(capture, invocation.print_commands);
  const RunReport report = RunPlans({&plan}, {*LimitSlots(1), runner});
  ProcessResult all;
  for (const StepRecord& record : report.records) {
    step_log.Add(record);
    const ProcessResult& last = record.outcome.process;
    all = {last.exit_code, last.signal, all.out + last.out, all.err + last.err};
  }
  // The caller may know a remedy for a tool that has failed by itself.
  if (report.status.ok() || all.exit_code != 0) return all;
  PrintOutput(all);
  return report.status;
}

Status Link(const Invocation& invocation, const Settings& settings, const Toolchain& toolchain,
            const PreparedLink& link, const std::string& scratch, StepLog& step_log) {
  if (invocation.plan_as_json) {
    const Step step{"link", "", {toolchain.host.CommandFor(link.line.arguments)}};
    return WriteFileAtomically("-",
                               FormatPlanAsJson({LinkOutput(invocation), scratch, "", {step}}));
  }
  if (invocation.print_plan) {
    if (invocation.cuda.relocatable || MayNeedDeviceLink(link.device_objects)) {
      WriteAll(
          STDERR_FILENO,
          "# device link: nvlink, for the objects and targets that the link turns out to use\n");
    }
    if (!link.bundled_objects.empty())
      WriteAll(STDERR_FILENO, "# device link: by the HIP or SYCL compiler\n");
    PrintCommand(toolchain.host.CommandFor(link.line.arguments));
    return OkStatus();
  }
  const LinkRunner run = std::bind_front(RunLinkStage, std::cref(invocation), std::ref(step_log));
  GPUCC_ASSIGN(const std::string stdin_path, SaveStandardInput(invocation, scratch));
  return RunLink({invocation, settings, toolchain, scratch, stdin_path, run}, link);
}

// `link` is given if it is known already, which it is when no GPU source must be compiled first.
Status BuildInSteps(Invocation invocation, const Settings& settings, const Toolchain& toolchain,
                    std::optional<PreparedLink> link) {
  GPUCC_TRY(CheckInputs(invocation));
  CatchInterrupts();
  GPUCC_ASSIGN(const TempDir scratch, TempDir::Create());
  StepLog step_log(settings);
  if (!invocation.cuda.without_effect.empty()) {
    step_log.Explain("options without effect", ShellLine(invocation.cuda.without_effect));
  }
  TemporaryObjects objects;
  ObjectSources sources;
  if (invocation.Has(Argument::kGpuSource)) {
    GPUCC_TRY(CompileSources(invocation, settings, toolchain, scratch.path(), step_log, objects));
    if (objects.paths.empty()) return OkStatus();
    sources = ReplaceByObjects(invocation.arguments, objects.paths);
  }
  if (!link) {
    GPUCC_ASSIGN(link, PrepareLink(invocation, settings, toolchain, sources));
  }
  return Link(invocation, settings, toolchain, *link, scratch.path(), step_log);
}

}  // namespace

Status Build(Invocation invocation, const Settings& settings, const Toolchain& toolchain) {
  if (invocation.Has(GpuLanguage::kSycl) && UsesTriSycl(settings)) {
    GPUCC_TRY(CheckTriSycl(settings));
    UseHeaderOnlySycl(invocation, settings.trisycl_path);
  }
  const bool has_gpu_source = invocation.Has(Argument::kGpuSource) && !invocation.asks_information;
  if (!settings.base_dir.empty() && (has_gpu_source || invocation.Has(Argument::kHostSource))) {
    AddBasePrefixMap(invocation, settings.base_dir);
    if (has_gpu_source) MakePathsRelative(invocation, settings.base_dir);
  }

  if (has_gpu_source || IsDeviceOnly(invocation.mode)) {
    if (!has_gpu_source && !invocation.Has(Argument::kHostSource) && !RunsLinker(invocation)) {
      return Error("no input files");
    }
    invocation.print_commands |= invocation.HasFlag("-v");
    return BuildInSteps(std::move(invocation), settings, toolchain, std::nullopt);
  }
  if (!RunsLinker(invocation)) {
    Words arguments = HostArguments(invocation.arguments, toolchain);
    if (invocation.print_plan || invocation.print_commands || IsProbeOrLink(invocation))
      return HandOver(invocation, settings, toolchain.host.CommandFor(arguments));
    return RunHostLine(settings, toolchain.host, std::move(arguments));
  }
  GPUCC_ASSIGN(PreparedLink link, PrepareLink(invocation, settings, toolchain));
  if (link.is_one_command()) {
    return HandOver(invocation, settings, toolchain.host.CommandFor(link.line.arguments));
  }
  return BuildInSteps(std::move(invocation), settings, toolchain, std::move(link));
}

}  // namespace gpucc
