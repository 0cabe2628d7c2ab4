"""The `cold` suite: compiles with no cache, against nvcc."""

from harness import report
from harness.context import TARGETS, Context
from harness.process import median_timings

WANTED_SPEEDUP = 1.25


def run(context: Context) -> None:
    folder = context.copy_of_workloads()
    wall: dict[str, dict[str, float]] = {}
    cpu: dict[str, dict[str, float]] = {}
    for workload in context.workloads:
        report.progress(f"cold: {workload.name}")
        commands = {
            "gpucc": context.command(context.gpucc_compile(workload), folder, GPUCC_CACHE="0"),
            "nvcc -t0": context.command(context.nvcc_compile(workload), folder),
            "nvcc": context.command(context.nvcc_compile(workload, parallel=False), folder),
        }
        # Untimed, so that no tool pays for reading the toolkit and the headers from disk.
        context.command(context.nvcc_compile(workload, TARGETS[:1]), folder).output()
        timings = median_timings(commands, context.repeats)
        wall[workload.name] = {tool: timing.wall for tool, timing in timings.items()}
        cpu[workload.name] = {tool: timing.cpu for tool, timing in timings.items()}

    report.paragraph("## Compiles with no cache")
    report.paragraph("### Wall time")
    ratios = report.comparison(wall, "gpucc")
    report.speedup_target(ratios["nvcc -t0"], WANTED_SPEEDUP, "`nvcc -t0`")
    report.paragraph("### CPU time")
    report.comparison(cpu, "gpucc")
