// Lets a build system run each pass's front end, with its ptxas runs, as a command of its own.
//
//     gpucc LINE --write-device-task=compute_80=T    preprocesses, and compiles nothing
//     gpucc compile-task T -o R                      needs only T and the toolkit
//     gpucc LINE --device-result=R                   does the rest, and writes the object
//
// A *task* is a file with one pass's actions and their inputs. It says nothing of the other
// targets, so it stays the same when one is added. A result names its task by digest. The last
// command makes the tasks again, and compiles a pass itself unless a result is for that very task.
//
// Making the tasks again means preprocessing again. To spare that, give both commands
// --task-index=FILE. The first lists its tasks' digests there. The last goes by that list if it is
// for the same line and source, and has a result for every pass. It then reads none of the source's
// headers, so the build system must run the first command again when one of them changes.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// Replaces each pass's steps by one that writes its task, or that takes its result. Drops the
// preprocessing if the index vouches for the results.
Status SplitPasses(const NvccContext& context, Pipeline& pipeline, Plan& plan);

// Makes the tasks and the index the plan's outputs. The task of a target which the plan does not
// have is empty.
Status DeliverTasks(const GpuJob& job, Plan& plan);

// Writes the inputs of the task in the file `path` to `scratch`. The plan delivers the result.
StatusOr<Plan> PlanTask(const std::string& path, const std::string& result,
                        const std::string& scratch);

}  // namespace gpucc
