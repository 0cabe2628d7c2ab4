"""The `edits` suite: one file in a cycle of editing and compiling, against `nvcc -t0`."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable

from harness import report
from harness.cache import SETTLE_SECONDS
from harness.context import Context, object_name
from harness.process import BenchmarkError, interleave
from harness.workloads import HOST_EDIT, Edit, Workload

TARGETS = ("80", "90")
NVCC = "nvcc -t0"

ALLOWED_EXTRA_FIRST_PERCENT = 5
# The edits that come before the timed ones. The second of them makes the precompiled header.
EARLY_EDITS = ("The first edit", "The second edit")
WANTED_SPEEDUP = {"A host edit": 4, "A kernel edit": 3, "A comment": 8}

Seconds = dict[str, dict[str, float]]  # By scenario, then by tool.


def run(context: Context) -> None:
    report.paragraph("## Edits")
    report.paragraph(f"Targets: {', '.join(f'sm_{target}' for target in TARGETS)}.")
    medians: dict[str, Seconds] = defaultdict(dict)
    for workload in context.workloads:
        rounds = [_time_cycle(context, workload) for _ in range(context.repeats)]
        for scenario, tools in rounds[0].items():
            medians[scenario][workload.name] = {
                tool: statistics.median(times[scenario][tool] for times in rounds) for tool in tools
            }
    for scenario, seconds in medians.items():
        report.paragraph(f"### {scenario}")
        ratios = report.comparison(seconds, "gpucc")
        if scenario in WANTED_SPEEDUP:
            report.speedup_target(ratios[NVCC], WANTED_SPEEDUP[scenario], NVCC)
        elif scenario not in EARLY_EDITS:
            extra = 1 / ratios["warm = 0"]
            report.extra_cost_target(extra, ALLOWED_EXTRA_FIRST_PERCENT, "with `warm = 0`")


def _time_cycle(context: Context, workload: Workload) -> Seconds:
    """Each edit adds to the earlier ones, so no text is ever a full hit."""
    report.progress(f"edits: {workload.name}")
    folder = context.copy_of_workloads()
    source = folder / workload.file_name
    output = folder / object_name(workload)
    argv = context.gpucc_compile(workload, TARGETS)
    cache = str(context.new_folder())
    gpucc = context.command(argv, folder, GPUCC_CACHE_DIR=cache)
    cold = context.command(argv, folder, GPUCC_CACHE_DIR=str(context.new_folder()), GPUCC_WARM="0")
    nvcc = context.command(context.nvcc_compile(workload, TARGETS), folder)

    nvcc.time()  # Reads the tools and headers from disk.
    for command in (gpucc, cold):  # Hashes the tools, which happens once for each cache.
        (folder / "other.cu").write_text("")
        context.command(
            [context.gpucc, "--gpucc-warm=0", "-c", "other.cu"], folder, **command.env
        ).time()
    first = interleave({"warm = 0": cold.time, "gpucc": gpucc.time}, 1)
    seconds: Seconds = {"The first compile": {tool: t[0].wall for tool, t in first.items()}}

    edits: dict[str, Callable[[str], str]] = dict.fromkeys(EARLY_EDITS, HOST_EDIT.apply)
    edits["A host edit"] = HOST_EDIT.apply
    edits["A kernel edit"] = workload.kernel_edit.apply
    # CUDA_CHECK uses __LINE__, so a line that is added above one changes the program.
    edits["A comment"] = Edit(
        '#include "workload.h"\n', '#include "workload.h"  // A comment.\n'
    ).apply
    for scenario, edit in edits.items():
        source.write_text(edit(source.read_text()))
        time.sleep(SETTLE_SECONDS)
        seconds[scenario] = {NVCC: nvcc.time().wall, "gpucc": gpucc.time().wall}
    warm_object = output.read_bytes()
    context.command(argv, folder, GPUCC_CACHE="0").time()
    if output.read_bytes() != warm_object:
        raise BenchmarkError(f"the edits of {workload.name} gave another object than a cold run")
    context.command([context.gpucc, "cache", "stop"], folder, GPUCC_CACHE_DIR=cache).time()
    return seconds
