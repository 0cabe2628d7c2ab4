"""The `prune` suite: the CPU time of pruned compiles with no cache, against nvcc's."""

from harness import cold, report
from harness.context import TARGETS, Context
from harness.workloads import Workload

WANTED_SPEEDUP = 1.6

PRUNED = "pruned"
NVCC = "nvcc -t0"


def run(context: Context) -> None:
    def lines(workload: Workload) -> dict[str, list[str]]:
        return {
            PRUNED: [*context.gpucc_compile(workload, context.targets), "--gpucc-prune=1"],
            NVCC: context.nvcc_compile(workload, context.targets),
        }

    seconds = cold.measure(context, lines)
    report.paragraph("## Pruned compiles with no cache")
    report.paragraph("### CPU time")
    ratio = report.comparison(seconds.cpu, PRUNED)[NVCC]
    if tuple(context.targets) == TARGETS:
        report.speedup_target(ratio, WANTED_SPEEDUP, f"`{NVCC}`")
        worst = min(row[NVCC] / row[PRUNED] for row in seconds.cpu.values())
        report.target("no workload slower", f"{worst:.2f} times at worst", worst >= 1)
    report.paragraph("### Wall time")
    report.comparison(seconds.wall, PRUNED)
