"""The `split` suite: split_targets' commands, against one that runs its steps in turn."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

from harness import report
from harness.context import Context, object_name
from harness.process import BenchmarkError, Command, Timing, interleave, medians
from harness.workloads import Workload

WANTED_SPEEDUP = 1.5
ALLOWED_EXTRA_PERCENT = 10
WHOLE = "one action"
SPLIT = "split"


def run(context: Context) -> None:
    seconds = [_measure(context, workload) for workload in context.workloads]
    names = [workload.name for workload in context.workloads]
    wall = {
        name: {way: t.wall for way, t in row.items()}
        for name, row in zip(names, seconds, strict=True)
    }
    cpu = {
        name: {way: t.cpu for way, t in row.items()}
        for name, row in zip(names, seconds, strict=True)
    }
    report.paragraph("## One action for each target")
    report.paragraph("### Wall time")
    report.speedup_target(report.comparison(wall, SPLIT)[WHOLE], WANTED_SPEEDUP, WHOLE)
    report.paragraph("### CPU time, which counts when every core is busy")
    report.extra_cost_target(1 / report.comparison(cpu, SPLIT)[WHOLE], ALLOWED_EXTRA_PERCENT, WHOLE)


def _measure(context: Context, workload: Workload) -> dict[str, Timing]:
    report.progress(f"split: {workload.name}")
    folder = context.copy_of_workloads()
    line = context.gpucc_compile(workload, context.targets)
    objects = set()

    def command(argv: list[str]) -> Command:
        return context.command(argv, folder, GPUCC_CACHE="0", GPUCC_JOBS="1")

    def time_stages(*stages: list[Command]) -> Timing:
        """The commands of a stage run side by side, on as many cores as there are."""
        before, start = os.times(), time.perf_counter()
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            for stage in stages:
                list(pool.map(Command.output, stage))
        wall, after = time.perf_counter() - start, os.times()
        objects.add((folder / object_name(workload)).read_bytes())
        user = after.children_user - before.children_user
        return Timing(wall, user + after.children_system - before.children_system)

    passes = ["host", *(f"compute_{target}" for target in context.targets)]
    indexed = [*line, "--task-index=index"]
    first = command(indexed + [f"--write-device-task={p}={p}.task" for p in passes])
    tasks = [command([line[0], "compile-task", f"{p}.task", "-o", f"{p}.result"]) for p in passes]
    last = command(indexed + [f"--device-result={p}.result" for p in passes])
    first.time()  # Reads the headers from disk.
    samples = interleave(
        {
            WHOLE: lambda: time_stages([command(line)]),
            SPLIT: lambda: time_stages([first], tasks, [last]),
        },
        context.repeats,
    )
    if len(objects) != 1:
        raise BenchmarkError(f"splitting {workload.name} gave another object")
    return medians(samples)
