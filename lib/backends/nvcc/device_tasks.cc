#include "lib/backends/nvcc/device_tasks.h"

#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/record.h"
#include "llvm/Support/FormatVariadic.h"

// A task and a result are each a record: a head, then a name and the contents for each file. A
// task's head has the name, the target and the action of each step. A result's is the task's
// digest. An index is a record of the digest of the line, and then of each task.
namespace gpucc {
namespace {

// Stands for the scratch folder, which differs between the three commands.
constexpr const char* kScratch = "/gpucc-task-folder";

std::string TaskPath(const GpuJob& job, StringRef target) {
  return Concat(job.scratch, "/", target, ".task");
}

std::string IndexPath(const GpuJob& job) { return JoinPath(job.scratch, "tasks.index"); }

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
  std::string record = PackRecord(head);
  for (const std::string& path : paths) {
    if (!Exists(path)) continue;  // cicc leaves out some of its outputs in some modes.
    GPUCC_ASSIGN(const auto file, MapFile(path));
    AppendField(record, FileName(path));
    AppendField(record, file->getBuffer());
  }
  return record;
}

// The fields of a task or a result, or none if it is damaged.
std::vector<StringRef> FieldsOf(const llvm::MemoryBuffer& file) {
  return SplitRecord(file.getBuffer()).value_or(std::vector<StringRef>{});
}

Status WriteFiles(ArrayRef<StringRef> fields, const std::string& folder) {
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

// The file at one of `paths` that holds the whole result for the task with this digest, or null.
StatusOr<std::unique_ptr<llvm::MemoryBuffer>> FindResult(const Words& paths,
                                                         const std::string& task) {
  for (const std::string& path : paths) {
    GPUCC_ASSIGN(auto file, MapFile(path));
    if (const auto fields = FieldsOf(*file); !fields.empty() && fields[0] == task) return file;
  }
  return nullptr;
}

Status TakeResult(BuiltinCall& call) {
  GPUCC_ASSIGN(const std::string task, TaskOf(call));
  GPUCC_ASSIGN(const auto result, FindResult(call.Values("result"), HashText(task)));
  if (result) return WriteFiles(FieldsOf(*result), ParentPath(call.outputs[0]));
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

// The inputs are tasks, and the argument is the digest of the line.
Status WriteIndex(BuiltinCall& call) {
  Words digests = {call.arguments[0]};
  for (const std::string& path : call.inputs) {
    GPUCC_ASSIGN(digests.emplace_back(), HashFile(path));
  }
  return WriteFile(call.outputs[0], PackRecord(digests));
}
const Builtin kWriteIndex("write task index", WriteIndex);

StatusOr<std::string> DigestOfLine(const GpuJob& job, Pipeline& pipeline) {
  GPUCC_ASSIGN(std::string source, HashFile(job.stdin_path.empty() ? job.source : job.stdin_path));
  Words parts = {std::move(source)};
  for (const Step* step : pipeline.Steps()) Append(parts, Describe(*step, job.scratch));
  return HashWords(parts);
}

// Unpacks the results, if the index is for this line and each front end has one.
StatusOr<bool> TakeIndexedResults(const GpuJob& job, const std::string& line, size_t front_ends) {
  const CudaOptions& cuda = job.invocation->cuda;
  GPUCC_ASSIGN(const std::string bytes, ReadFile(cuda.task_index));
  const Words index = UnpackRecord(bytes).value_or(Words{});
  if (index.size() != 1 + front_ends || index[0] != line) return false;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> results;
  for (const std::string& task : llvm::drop_begin(index)) {
    GPUCC_ASSIGN(results.emplace_back(), FindResult(cuda.device_results, task));
    if (!results.back()) return false;
  }
  for (const auto& result : results) GPUCC_TRY(WriteFiles(FieldsOf(*result), job.scratch));
  return true;
}

// The front end's own step comes first.
std::vector<Step> TakeSteps(FrontEnd& front_end) {
  std::vector<Step> steps = std::exchange(front_end.assemblers, {});
  steps.insert(steps.begin(), std::move(front_end.step));
  return steps;
}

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

std::string PassOf(const FrontEnd& front_end) {
  return front_end.is_for_host ? "host" : front_end.step.target;
}

// Gives the paths of the tasks.
Words PlanWritingTasks(const GpuJob& job, Pipeline& pipeline) {
  pipeline.fatbinary.reset();
  pipeline.host.reset();
  std::erase_if(pipeline.front_ends, [&](const FrontEnd& front_end) {
    return !job.invocation->cuda.device_tasks.contains(PassOf(front_end));
  });
  Words tasks;
  for (FrontEnd& front_end : pipeline.front_ends) {
    const std::string pass = PassOf(front_end);
    const std::vector<Step> steps = TakeSteps(front_end);
    front_end.step =
        kWriteTask.MakeStep(steps[0].action.inputs, {tasks.emplace_back(TaskPath(job, pass))},
                            Named("step", Describe(steps, job.scratch)));
    front_end.step.target = pass;
  }
  return tasks;
}

void PlanTakingResults(const GpuJob& job, Pipeline& pipeline) {
  for (FrontEnd& front_end : pipeline.front_ends) {
    const std::string pass = PassOf(front_end);
    std::vector<Step> steps = TakeSteps(front_end);
    Words arguments = Named("step", Describe(steps, job.scratch));
    Append(arguments, Named("result", job.invocation->cuda.device_results));
    front_end.step = kTakeResult.MakeStep(steps[0].action.inputs, OutputsOf(steps), arguments);
    front_end.step.target = pass;
    front_end.step.candidates = std::move(steps);
  }
}

}  // namespace

Status SplitPasses(const NvccContext& context, Pipeline& pipeline, Plan& plan) {
  const GpuJob& job = context.job;
  const CudaOptions& cuda = job.invocation->cuda;
  const bool has_index = !cuda.task_index.empty();
  GPUCC_ASSIGN(const std::string line, has_index ? DigestOfLine(job, pipeline) : "");
  if (!cuda.device_tasks.empty()) {
    const Words tasks = PlanWritingTasks(job, pipeline);
    if (has_index) plan.steps.push_back(kWriteIndex.MakeStep(tasks, {IndexPath(job)}, line));
    return OkStatus();
  }
  // Only the preprocessor can list the headers for a depfile.
  if (has_index && !job.depfile.wanted) {
    GPUCC_ASSIGN(const bool taken, TakeIndexedResults(job, line, pipeline.front_ends.size()));
    plan.remarks.emplace_back(taken ? "took the results that the task index names"
                                    : "the task index is for another line or other results");
    if (taken) {
      pipeline = {.fatbinary = std::move(pipeline.fatbinary), .host = std::move(pipeline.host)};
      return OkStatus();
    }
  }
  PlanTakingResults(job, pipeline);
  return OkStatus();
}

Status DeliverTasks(const GpuJob& job, Plan& plan) {
  if (plan.fallback) plan = {.source = plan.source, .scratch = plan.scratch};
  const auto deliver = [&](const std::string& from, const std::string& to) {
    plan.deliveries.push_back({from, to});
    return WriteFile(from, "");
  };
  const CudaOptions& cuda = job.invocation->cuda;
  for (const auto& [pass, file] : cuda.device_tasks) GPUCC_TRY(deliver(TaskPath(job, pass), file));
  return cuda.task_index.empty() ? OkStatus() : deliver(IndexPath(job), cuda.task_index);
}

StatusOr<Plan> PlanTask(const std::string& path, const std::string& result,
                        const std::string& scratch) {
  GPUCC_ASSIGN(const auto task, MapFile(path));
  Plan plan{.source = path, .scratch = scratch};
  if (task->getBufferSize() != 0) {
    const std::vector<StringRef> fields = FieldsOf(*task);
    std::optional<std::vector<Step>> steps = ReadSteps(fields.empty() ? "" : fields[0], scratch);
    if (!steps) {
      return Error(Concat("'", path, "' is no device task"),
                   {.hint = "make one with --write-device-task=compute_NN=FILE"});
    }
    GPUCC_TRY(WriteFiles(fields, scratch));
    plan.steps = *std::move(steps);
  }
  plan.deliveries = {{JoinPath(scratch, "result"), result}};
  plan.steps.push_back(kWriteResult.MakeStep(OutputsOf(plan.steps), {plan.deliveries[0].from},
                                             HashText(task->getBuffer())));
  return plan;
}

}  // namespace gpucc
