// Lets a build system run each target's cicc and ptxas as a command of its own.
//
//     gpucc LINE --write-device-task=compute_80=T    preprocesses, and compiles nothing
//     gpucc compile-task T -o R                      needs only T and the toolkit
//     gpucc LINE --device-result=R                   does the rest, and writes the object
//
// A *task* is a file with one target's actions and their inputs. It says nothing of the other
// targets, so it stays the same when one is added. A result names its task by digest. The last
// command makes the tasks again, and compiles a target itself unless a result is for that very
// task.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// Replaces each target's steps by one that writes its task, or that takes its result.
void SplitTargets(const NvccContext& context, Pipeline& pipeline);

// Makes the tasks the plan's outputs. That of a target which the plan does not have is empty.
Status DeliverTasks(const GpuJob& job, Plan& plan);

// Writes the inputs of the task in the file `path` to `scratch`. The plan delivers the result.
StatusOr<Plan> PlanTask(const std::string& path, const std::string& result,
                        const std::string& scratch);

}  // namespace gpucc
