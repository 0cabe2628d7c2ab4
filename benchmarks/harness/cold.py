"""The `cold` suite: compiles with no cache, against nvcc or against clang alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from harness import report
from harness.context import Context
from harness.process import median_timings
from harness.workloads import Workload

WANTED_SPEEDUP = 1.25


@dataclass
class Seconds:
    """Each is indexed by workload, then by tool."""

    wall: dict[str, dict[str, float]] = field(default_factory=dict)
    cpu: dict[str, dict[str, float]] = field(default_factory=dict)


def measure(context: Context, lines: Callable[[Workload], Mapping[str, Sequence[str]]]) -> Seconds:
    """Times each tool's command line on each workload, with gpucc's cache off."""
    folder = context.copy_of_workloads()
    seconds = Seconds()
    for workload in context.workloads:
        report.progress(f"cold: {workload.name}")
        commands = {
            tool: context.command(argv, folder, GPUCC_CACHE="0")
            for tool, argv in lines(workload).items()
        }
        # Untimed, so that no tool pays for reading the toolkit and the headers from disk.
        # After the first workload, only the headers are new.
        line = context.clang_compile if context.clang else context.nvcc_compile
        warm_up = line(workload, context.targets[:1])
        if seconds.wall:
            warm_up[warm_up.index("-c")] = "-E"
        context.command(warm_up, folder).output()
        timings = median_timings(commands, context.repeats)
        seconds.wall[workload.name] = {tool: timing.wall for tool, timing in timings.items()}
        seconds.cpu[workload.name] = {tool: timing.cpu for tool, timing in timings.items()}
    return seconds


def run(context: Context) -> None:
    def lines(workload: Workload) -> dict[str, list[str]]:
        gpucc = context.gpucc_compile(workload, context.targets)
        if context.clang:
            return {
                "gpucc": [*gpucc, f"--gpucc-cuda-compiler={context.clang}"],
                "clang": context.clang_compile(workload, context.targets),
            }
        return {
            "gpucc": gpucc,
            "nvcc -t0": context.nvcc_compile(workload, context.targets),
            "nvcc": context.nvcc_compile(workload, context.targets, parallel=False),
        }

    seconds = measure(context, lines)
    report.paragraph(f"## Compiles with no cache{', by clang' if context.clang else ''}")
    report.paragraph("### Wall time")
    ratios = report.comparison(seconds.wall, "gpucc")
    if not context.clang:
        report.speedup_target(ratios["nvcc -t0"], WANTED_SPEEDUP, "`nvcc -t0`")
    report.paragraph("### CPU time")
    report.comparison(seconds.cpu, "gpucc")
