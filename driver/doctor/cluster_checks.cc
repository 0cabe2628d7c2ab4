// Whether the remote-execution cluster answers, and whether its workers can run gpucc's steps.

#include "driver/doctor/checks.h"
#include "lib/cluster/packing.h"
#include "lib/proxy/client.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// Sends `true` as a step's program is sent. The random word keeps the server's cache out of it.
StatusOr<std::string> TryWorker(const proxy::Client& client, double wait_seconds) {
  const Words programs = FindPrograms("true");
  if (programs.empty()) return Error("there is no program 'true' to try it with");
  const Action action{{{programs[0], RandomName()}}};
  GPUCC_ASSIGN(proxy::RemoteCommand command, cluster::Packing(action, "/no/scratch", false).Pack());
  command.name = "doctor";
  command.expected_seconds = wait_seconds + 1;  // Or it would count as quicker to run here.

  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::duration<double>(wait_seconds);
  std::atomic<bool> is_late = false;
  const StatusOr<proxy::RemoteResult> result = client.Execute(
      command, is_late, [&](StringRef) { is_late = std::chrono::steady_clock::now() > deadline; });
  if (!result.ok() && is_late) {
    return Error("no worker ran a trial command in time",
                 {.hint = "check that remote-platform matches a worker, and that one is free"});
  }
  GPUCC_TRY(result.status());
  if (result->exit_code == 0) return result->worker;
  return Error("a trial command failed there",
               {result->err, "workers must run Linux, on this machine's kind of CPU"});
}

}  // namespace

void CheckCluster(const Examination& exam) {
  const ExecutorSettings& settings = exam.settings.executor;
  if (settings.url.empty()) return;
  if (!exam.settings.cache || !CreateDirectories(exam.settings.cache_dir).ok()) {
    exam.findings.Check("server", Error("the cluster is not used without the local cache",
                                        {.hint = "set cache to 1, and cache-dir to a folder"}));
    return;
  }
  const proxy::Client client(settings, exam.settings.cache_dir);
  const StatusOr<Words> description = client.Ask({proxy::kDescribe}, kNeverCancelled);
  if (!exam.findings.Check("server", description.status())) return;
  exam.findings.Add("server", {.text = Concat(settings.url, ": ", llvm::join(*description, ", "))});
  const StatusOr<std::string> worker =
      TryWorker(client, settings.wait_seconds + settings.timeout_seconds);
  if (exam.findings.Check("worker", worker.status()))
    exam.findings.Add("worker", {.text = Concat("ran a trial command ", *worker)});
}

}  // namespace gpucc
