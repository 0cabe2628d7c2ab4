#include "lib/compare/comparison.h"

#include <unistd.h>

#include <csignal>

#include "lib/compare/measured_run.h"
#include "lib/compare/outputs.h"
#include "lib/compare/replay.h"
#include "lib/run/trace.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"
#include "lib/support/temp_dir.h"
#include "lib/warm/paused.h"
#include "llvm/Support/FormatVariadic.h"

namespace gpucc {
namespace {

constexpr size_t kErrorLinesShown = 5;

// From the first error on.
Words ErrorLines(const ProcessResult& run) {
  const Words lines = Split(run.err + run.out, "\n");
  ArrayRef<std::string> errors = ArrayRef(lines).drop_until(
      [](StringRef line) { return ContainsAny(line, {"error", "fatal"}); });
  if (errors.empty()) errors = lines;
  if (!errors.empty()) return errors.take_front(kErrorLinesShown).vec();
  return {run.signal != 0 ? Concat("killed by signal ", run.signal)
                          : Concat("exit status ", run.exit_code)};
}

Status ReferenceFailure(const ProcessResult& run) {
  const std::string first = ErrorLines(run)[0];
  if (ContainsAny(first, {"No such file or directory", "file not found", "ould not open"})) {
    return Error(
        Concat("a file that it needs is missing; if the build generates it, build the "
               "project first: ",
               first));
  }
  return Error(Concat("it fails with its own compiler: ", first));
}

void AddSteps(const std::string& trace, FileResult& result) {
  for (const TraceEvent& event : ReadTrace(trace).value_or(std::vector<TraceEvent>())) {
    if (!event.reused) result.step_seconds[event.name] += event.cpu_seconds;
    if (!event.fallback.empty()) result.fallback = event.fallback;
  }
}

// A failure means that the entry cannot be compared.
Status CompareEntry(const CompileEntry& entry, const ComparisonOptions& options, bool gpucc_first,
                    FileResult& result) {
  if (chdir(entry.directory.c_str()) != 0) return FileError("enter", entry.directory, LastError());
  if (!Exists(entry.file))
    return Error("the source is missing; if the build generates it, build the project first");
  GPUCC_ASSIGN(const TempDir scratch, TempDir::Create());
  const std::string trace = JoinPath(scratch.path(), "trace.json");
  Words flags = options.gpucc_flags;
  flags.push_back("--gpucc-trace=" + trace);
  GPUCC_ASSIGN(const Replay replay, PlanReplay(entry, scratch.path(), flags));

  ProcessResult gpucc;
  if (gpucc_first) {
    GPUCC_ASSIGN(gpucc, RunLeavingOrphans(replay.gpucc));
  }
  GPUCC_ASSIGN(const ProcessResult reference, RunMeasured(replay.reference));
  if (!reference.ok()) return ReferenceFailure(reference);
  if (!gpucc_first) {
    GPUCC_ASSIGN(gpucc, RunLeavingOrphans(replay.gpucc));
  }
  AddSteps(trace, result);
  if (!gpucc.ok()) {
    // The time of a compile that stopped early would make gpucc look faster than it is.
    result.step_seconds.clear();
    result.differences.push_back({.what = "only gpucc fails", .gpucc_lines = ErrorLines(gpucc)});
    return OkStatus();
  }
  GPUCC_TRY(
      CompareOutputs(options.cuobjdump, replay.reference_output, replay.gpucc_output, result));
  result.reference_seconds = reference.cpu_seconds;
  result.gpucc_seconds = gpucc.cpu_seconds;
  return OkStatus();
}

[[noreturn]] void RunWorker(const CompileEntry& entry, const ComparisonOptions& options,
                            size_t index, const std::string& result_path) {
  FileResult result{SourcePath(entry)};
  // Whoever goes first pays for reading the headers from disk, so the two take turns.
  if (const Status status = CompareEntry(entry, options, index % 2 == 1, result); !status.ok())
    result = {
        .file = result.file, .not_compared = Message(status).str(), .fallback = result.fallback};
  _exit(WriteFile(result_path, llvm::formatv("{0}", toJSON(result)).str()).ok() ? 0 : 1);
}

FileResult ReadResult(const CompileEntry& entry, const std::string& path) {
  return llvm::expectedToOptional(llvm::json::parse<FileResult>(ReadFile(path).value_or("")))
      .value_or(FileResult{SourcePath(entry), "the comparison was killed, or the disk is full"});
}

// The front ends that start warm are no children of any one compile. Their CPU time is shared out
// in proportion to what the compiles' traces give for them.
void ShareOut(double cpu_seconds, std::vector<FileResult>& results) {
  const auto weight = [](const FileResult& result) {
    double seconds = result.gpucc_seconds > 0 ? 1e-6 : 0;
    for (const auto& [step, step_seconds] : result.step_seconds)
      seconds += IsOneOf(step, {"cicc", "cudafe++"}) ? step_seconds : 0;
    return seconds;
  };
  double total = 0;
  for (const FileResult& result : results) total += weight(result);
  for (FileResult& result : results)
    result.gpucc_seconds += total > 0 ? cpu_seconds * weight(result) / total : 0;
}

}  // namespace

StatusOr<std::vector<FileResult>> CompareEntries(ArrayRef<CompileEntry> entries,
                                                 ComparisonOptions options,
                                                 llvm::function_ref<void(size_t)> on_progress) {
  CatchInterrupts();
  GPUCC_ASSIGN(const TempDir scratch, TempDir::Create());
  const std::string cache_dir = JoinPath(scratch.path(), "cache");
  Append(options.gpucc_flags, {"--gpucc-cache-dir=" + cache_dir, "--gpucc-remote-cache=",
                               "--gpucc-remote-executor=", "--gpucc-strict=0"});
  const auto result_path = [&](size_t index) {
    return Concat(scratch.path(), "/", index, ".json");
  };

  std::vector<FileResult> results(entries.size());
  std::map<pid_t, size_t> workers;
  Status status;
  AdoptOrphans();
  double orphans_seconds = 0;
  on_progress(0);
  for (size_t next = 0, done = 0; !workers.empty() || (status.ok() && next < entries.size());) {
    if (status.ok() && WasInterrupted()) {
      status = absl::CancelledError();
      for (const auto& [worker, index] : workers) kill(worker, SIGTERM);
    } else if (status.ok() && next < entries.size() && workers.size() < options.jobs) {
      const pid_t worker = fork();
      if (worker == 0) RunWorker(entries[next], options, next, result_path(next));
      if (worker < 0) status = Error(Concat("cannot start a process: ", LastError().message()));
      if (worker > 0) workers[worker] = next++;
    } else if (double seconds = 0; const auto ended = workers.extract(WaitForChild(seconds))) {
      results[ended.mapped()] = ReadResult(entries[ended.mapped()], result_path(ended.mapped()));
      on_progress(++done);
    } else {
      orphans_seconds += seconds;
    }
  }
  warm::PausedProcesses(cache_dir).StopAll();
  ShareOut(orphans_seconds + ReapOrphans(), results);
  if (WasInterrupted()) return absl::CancelledError();
  GPUCC_TRY(status);
  return results;
}

std::string SourcePath(const CompileEntry& entry) {
  return PlainPath(JoinPath(entry.directory, entry.file));
}

}  // namespace gpucc
