#include "lib/backends/nvcc/device_tasks.h"

#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/record.h"
#include "llvm/Support/FormatVariadic.h"

// A task and a result are each a record: a head, then a name and the contents for each file. A
// task's head has the name, the target and the action of each step. A result's is the task's
// digest.
namespace gpucc {
namespace {

// Stands for the scratch folder, which differs between the three commands.
constexpr const char* kScratch = "/gpucc-task-folder";

std::string TaskPath(const GpuJob& job, StringRef target) {
  return Concat(job.scratch, "/", target, ".task");
}

Words Describe(ArrayRef<Step> steps, const std::string& scratch) {
  Words fields;
  for (Step step : steps) {
    // These serve only gpucc's cache keys, and may name the machine's folders.
    step.action.tools.clear();
    step.action.properties.clear();
    const std::string json = llvm::formatv("{0}", toJSON(step.action));
    Append(fields, {step.name, step.target, ReplaceAll(json, scratch, kScratch)});
  }
  return fields;
}

StatusOr<std::string> Pack(const std::string& head, const Words& paths) {
  Words fields = {head};
  for (const std::string& path : paths) {
    if (!Exists(path)) continue;  // cicc leaves out some of its outputs in some modes.
    fields.push_back(FileName(path));
    GPUCC_ASSIGN(fields.emplace_back(), ReadFile(path));
  }
  return PackRecord(fields);
}

Status WriteFiles(const Words& fields, const std::string& folder) {
  for (size_t i = 1; i + 1 < fields.size(); i += 2)
    GPUCC_TRY(WriteFile(JoinPath(folder, FileName(fields[i])), fields[i + 1]));
  return OkStatus();
}

// In both of the next two tools, the inputs are the task's, and each "step" is a field of its head.
StatusOr<std::string> TaskOf(const BuiltinCall& call) {
  return Pack(PackRecord(call.Values("step")), call.inputs);
}

Status WriteTask(BuiltinCall& call) {
  GPUCC_ASSIGN(const std::string task, TaskOf(call));
  return WriteFile(call.outputs[0], task);
}
const Builtin kWriteTask("write device task", WriteTask);

Status TakeResult(BuiltinCall& call) {
  GPUCC_ASSIGN(const std::string task, TaskOf(call));
  const std::string digest = HashText(task);
  for (const std::string& path : call.Values("result")) {
    GPUCC_ASSIGN(const auto file, MapFile(path));
    const Words fields = UnpackRecord(file->getBuffer()).value_or(Words{});
    if (!fields.empty() && fields[0] == digest)
      return WriteFiles(fields, ParentPath(call.outputs[0]));
  }
  call.expansion = call.step.candidates;
  call.expansion[0].hints.remark = "no --device-result is for this text and these options";
  return OkStatus();
}
const Builtin kTakeResult("take device result", TakeResult);

Status WriteResult(BuiltinCall& call) {
  GPUCC_ASSIGN(const std::string result, Pack(call.arguments[0], call.inputs));
  return WriteFile(call.outputs[0], result);
}
const Builtin kWriteResult("write device result", WriteResult);

Words OutputsOf(ArrayRef<Step> steps) {
  Words outputs;
  for (const Step& step : steps) Append(outputs, step.action.outputs);
  return outputs;
}

std::optional<std::vector<Step>> ReadSteps(StringRef head, const std::string& scratch) {
  const Words fields = UnpackRecord(head).value_or(Words{});
  if (fields.empty() || fields.size() % 3 != 0) return std::nullopt;
  std::vector<Step> steps;
  for (size_t i = 0; i < fields.size(); i += 3) {
    std::optional<Action> action = llvm::expectedToStdOptional(
        llvm::json::parse<Action>(ReplaceAll(fields[i + 2], kScratch, scratch)));
    if (!action || action->command.argv.empty()) return std::nullopt;
    steps.push_back({fields[i], fields[i + 1], *std::move(action)});
  }
  return steps;
}

}  // namespace

void SplitTargets(const NvccContext& context, Pipeline& pipeline) {
  const CudaOptions& cuda = context.job.invocation->cuda;
  const bool writes_tasks = !cuda.device_tasks.empty();
  if (writes_tasks) {
    pipeline.fatbinary.reset();
    pipeline.host.reset();
    std::erase_if(pipeline.front_ends, [&](const FrontEnd& front_end) {
      return !cuda.device_tasks.contains(front_end.step.target);
    });
  }
  for (FrontEnd& front_end : pipeline.front_ends) {
    if (front_end.is_for_host) continue;
    std::vector<Step> steps = std::exchange(front_end.assemblers, {});
    const Step& cicc = *steps.insert(steps.begin(), front_end.step);
    Words arguments = Named("step", Describe(steps, context.job.scratch));
    Append(arguments, Named("result", cuda.device_results));
    front_end.step = writes_tasks
                         ? kWriteTask.MakeStep(cicc.action.inputs,
                                               {TaskPath(context.job, cicc.target)}, arguments)
                         : kTakeResult.MakeStep(cicc.action.inputs, OutputsOf(steps), arguments);
    front_end.step.target = cicc.target;
    if (!writes_tasks) front_end.step.candidates = std::move(steps);
  }
}

Status DeliverTasks(const GpuJob& job, Plan& plan) {
  if (plan.fallback) plan = {.source = plan.source, .scratch = plan.scratch};
  for (const auto& [target, file] : job.invocation->cuda.device_tasks) {
    GPUCC_TRY(WriteFile(TaskPath(job, target), ""));
    plan.deliveries.push_back({TaskPath(job, target), file});
  }
  return OkStatus();
}

StatusOr<Plan> PlanTask(const std::string& path, const std::string& result,
                        const std::string& scratch) {
  GPUCC_ASSIGN(const std::string task, ReadFile(path));
  Plan plan{.source = path, .scratch = scratch};
  if (!task.empty()) {
    const Words fields = UnpackRecord(task).value_or(Words{});
    std::optional<std::vector<Step>> steps = ReadSteps(fields.empty() ? "" : fields[0], scratch);
    if (!steps) {
      return Error(Concat("'", path, "' is no device task"),
                   {.hint = "make one with --write-device-task=compute_NN=FILE"});
    }
    GPUCC_TRY(WriteFiles(fields, scratch));
    plan.steps = *std::move(steps);
  }
  plan.deliveries = {{JoinPath(scratch, "result"), result}};
  plan.steps.push_back(
      kWriteResult.MakeStep(OutputsOf(plan.steps), {plan.deliveries[0].from}, HashText(task)));
  return plan;
}

}  // namespace gpucc
