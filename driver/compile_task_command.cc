#include "driver/compile_task_command.h"

#include "driver/subcommand_words.h"
#include "lib/backends/nvcc/device_tasks.h"
#include "lib/run/local_runner.h"
#include "lib/run/plan_output.h"
#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "lib/support/temp_dir.h"

namespace gpucc {

Status RunCompileTaskCommand(ArrayRef<std::string> words) {
  GPUCC_ASSIGN(const SubcommandWords given, ReadSubcommandWords("compile-task", words));
  if (given.inputs.size() != 1 || given.output.empty())
    return Error("'gpucc compile-task' needs one task and -o RESULT");
  CatchInterrupts();
  GPUCC_ASSIGN(const TempDir scratch, TempDir::Create());
  GPUCC_ASSIGN(const Plan plan, PlanTask(given.inputs[0], given.output, scratch.path()));
  LocalRunner runner;
  const RunReport report = RunPlans({&plan}, {*LimitSlots(1), runner});
  PrintOutput(OutputOf(plan, report));
  GPUCC_TRY(report.status);
  return CopyFile(plan.deliveries[0].from, plan.deliveries[0].to);
}

}  // namespace gpucc
