"""The `cache` suite: recompiles after typical changes, against ccache and sccache."""

import shutil
import statistics
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import partial
from pathlib import Path

from harness import report
from harness.cachers import Cacher, Ccache, Gpucc, Sccache
from harness.context import TARGETS, Context, object_name
from harness.process import BenchmarkError, interleave
from harness.workloads import HOST_EDIT, Workload

# Of another generation than TARGETS, so that none of their code can be reused for it.
EXTRA_TARGET = "100"

HITS_PER_REPEAT = 5

# A cache may distrust a file that was written just before the compile.
SETTLE_SECONDS = 1.1

ALLOWED_EXTRA_COLD_PERCENT = 5
WANTED_HIT_SPEEDUP = {"ccache": 1, "sccache": 50}
WANTED_SPEEDUP_AFTER_CHANGE = 2

CACHE_OFF = "cache off"


class Scenario(Enum):
    COLD = "An empty cache"
    HIT = "A hit"
    HOST_EDIT = "A host-only edit"
    KERNEL_EDIT = "A kernel edit that moves no line"
    NEW_TARGET = f"One more target (sm_{EXTRA_TARGET})"


def run(context: Context) -> None:
    report.paragraph("## Compiles with a cache")
    report.paragraph(f"The peers run `nvcc{'' if context.serial_peers else ' -t0'}`.")
    if context.prune:
        report.paragraph("gpucc runs with `--gpucc-prune=1`.")
    cachers: dict[str, tuple[type[Cacher], Path]] = {"gpucc": (Gpucc, context.gpucc)}
    peers: dict[str, tuple[type[Cacher], Path | None]] = {
        "ccache": (Ccache, context.ccache),
        "sccache": (Sccache, context.sccache),
    }
    for name, (kind, program) in peers.items():
        if program:
            cachers[name] = (kind, program)
        else:
            report.paragraph(f"Skipped: {name}, which was not found (see `--{name}`).")

    seconds: dict[Scenario, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for workload in context.workloads:
        trials = {CACHE_OFF: partial(_time_cache_off, context, workload)}
        for name, (kind, program) in cachers.items():
            trials[name] = partial(_time_scenarios, context, workload, kind, program)
        for tool, rounds in interleave(trials, context.repeats).items():
            for scenario in rounds[0]:
                median = statistics.median(times[scenario] for times in rounds)
                seconds[scenario][workload.name][tool] = median

    for scenario in Scenario:
        report.paragraph(f"### {scenario.value}")
        _report_scenario(scenario, seconds[scenario])


def _time_cache_off(context: Context, workload: Workload) -> dict[Scenario, float]:
    report.progress(f"cache: {workload.name}, {CACHE_OFF}")
    argv = context.gpucc_compile(workload)
    folder = context.copy_of_workloads()
    command = context.command(argv, folder, GPUCC_CACHE="0", GPUCC_PRUNE=str(int(context.prune)))
    return {Scenario.COLD: command.time().wall}


def _time_scenarios(
    context: Context, workload: Workload, kind: type[Cacher], program: Path
) -> dict[Scenario, float]:
    """Takes one tool from an empty cache through every scenario. Each changes the original text."""
    report.progress(f"cache: {workload.name}, {program.name}")
    cacher = kind(context, program)
    source = cacher.folder / workload.file_name
    output = cacher.folder / object_name(workload)
    original = source.read_text()

    def time_compile(targets: Sequence[str] = TARGETS) -> float:
        output.unlink(missing_ok=True)
        return cacher.compile(workload, targets).time().wall

    def write_source(text: str) -> None:
        source.write_text(text)
        time.sleep(SETTLE_SECONDS)

    with cacher.running():
        write_source(original)
        seconds = {Scenario.COLD: time_compile()}
        first_object = output.read_bytes()

        with cacher.expecting_hits(HITS_PER_REPEAT):
            seconds[Scenario.HIT] = statistics.median(
                time_compile() for _ in range(HITS_PER_REPEAT)
            )
        if output.read_bytes() != first_object:
            raise BenchmarkError(f"a hit of {program} gave another object for {workload.name}")

        for scenario, text, targets in (
            (Scenario.HOST_EDIT, HOST_EDIT.apply(original), TARGETS),
            (Scenario.KERNEL_EDIT, workload.kernel_edit.apply(original), TARGETS),
            (Scenario.NEW_TARGET, original, (*TARGETS, EXTRA_TARGET)),
        ):
            write_source(text)
            seconds[scenario] = time_compile(targets)
            if output.read_bytes() == first_object:
                raise BenchmarkError(f"{program} gave a stale object: {scenario.value.lower()}")
    shutil.rmtree(cacher.cache)
    return seconds


def _report_scenario(scenario: Scenario, seconds: Mapping[str, Mapping[str, float]]) -> None:
    ratios = report.comparison(seconds, "gpucc")
    if scenario is Scenario.COLD:
        report.extra_cost_target(1 / ratios[CACHE_OFF], ALLOWED_EXTRA_COLD_PERCENT, "with no cache")
    elif scenario is Scenario.HIT:
        for peer, ratio in ratios.items():
            report.speedup_target(ratio, WANTED_HIT_SPEEDUP[peer], peer)
    elif ratios:
        over_best_peer = statistics.geometric_mean(
            min(row[peer] for peer in ratios) / row["gpucc"] for row in seconds.values()
        )
        peers = "the faster peer on each workload" if len(ratios) > 1 else next(iter(ratios))
        report.speedup_target(over_best_peer, WANTED_SPEEDUP_AFTER_CHANGE, peers)
