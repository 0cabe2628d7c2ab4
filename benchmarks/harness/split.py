"""The `split` suite: split_targets' commands, against one that runs its steps in turn."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from harness import report
from harness.context import Context, object_name
from harness.process import BenchmarkError, Command, interleave, usable_cores
from harness.workloads import Workload

WANTED_SPEEDUP = 1.5
ALLOWED_EXTRA_PERCENT = 10
WHOLE = "one action"
SPLIT = "split"

# A stage starts when the one before has ended. Its commands may run side by side.
Stages = list[list[Command]]


def run(context: Context) -> None:
    alone = {workload.name: _measure(context, workload, 1) for workload in context.workloads}
    cores = usable_cores()
    busy = {workload.name: _measure(context, workload, cores) for workload in context.workloads}
    report.paragraph("## One action for each target")
    report.paragraph("### One source, with the other cores idle")
    report.speedup_target(report.comparison(alone, SPLIT)[WHOLE], WANTED_SPEEDUP, WHOLE)
    report.paragraph("### A source for each core")
    ratio = 1 / report.comparison(busy, SPLIT)[WHOLE]
    report.extra_cost_target(ratio, ALLOWED_EXTRA_PERCENT, WHOLE)


def _ways_to_compile(context: Context, workload: Workload, folder: Path) -> dict[str, Stages]:
    def command(argv: list[str]) -> Command:
        return context.command(argv, folder, GPUCC_CACHE="0", GPUCC_JOBS="1")

    line = context.gpucc_compile(workload, context.targets)
    passes = ["host", *(f"compute_{target}" for target in context.targets)]
    indexed = [*line, "--task-index=index"]
    first = command(indexed + [f"--write-device-task={p}={p}.task" for p in passes])
    tasks = [command([line[0], "compile-task", f"{p}.task", "-o", f"{p}.result"]) for p in passes]
    last = command(indexed + [f"--device-result={p}.result" for p in passes])
    return {WHOLE: [[command(line)]], SPLIT: [[first], tasks, [last]]}


def _measure(context: Context, workload: Workload, copies: int) -> dict[str, float]:
    """The wall seconds that each way takes to compile that many copies of the workload at once."""
    report.progress(f"split: {workload.name}, {copies} at once")
    folders = [context.copy_of_workloads() for _ in range(copies)]
    ways = [_ways_to_compile(context, workload, folder) for folder in folders]
    objects = set()

    def compile_copy(stages: Stages) -> None:
        with ThreadPoolExecutor(usable_cores() // copies) as pool:
            for stage in stages:
                list(pool.map(Command.output, stage))

    def compile_all(way: str) -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(copies) as pool:
            list(pool.map(compile_copy, [of_copy[way] for of_copy in ways]))
        wall = time.perf_counter() - start
        objects.add((folders[0] / object_name(workload)).read_bytes())
        return wall

    compile_copy(ways[0][SPLIT][:1])  # Reads the headers from disk.
    trials = {way: partial(compile_all, way) for way in (WHOLE, SPLIT)}
    samples = interleave(trials, context.repeats)
    if len(objects) != 1:
        raise BenchmarkError(f"splitting {workload.name} gave another object")
    return {way: statistics.median(seconds) for way, seconds in samples.items()}
