"""The `overhead` suite: what gpucc itself costs in time and memory."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import report
from harness.context import Context
from harness.process import Command, median_timings, usable_cores

ALLOWED_EXTRA_MS = 3
ALLOWED_EXTRA_LINK_PERCENT = 5
ALLOWED_MEGABYTES = 100
LINKED_OBJECTS = 1000

# These commands take milliseconds, so each repeat runs them many times.
ROUNDS_PER_REPEAT = 30

UNIT_SOURCE = """\
#include <stdio.h>

int unit_{next}(int depth);
static int calls;

int unit_{number}(int depth) {{
  if (depth > 0) return ++calls + unit_{next}(depth - 1);
  return printf("stopped in unit {number}\\n");
}}
"""
MAIN_SOURCE = "int main(int argc, char** argv) { return unit_0(argc) == 0; }\n"


def run(context: Context) -> None:
    report.progress(f"overhead: making {LINKED_OBJECTS} objects")
    folder = context.new_folder()
    objects = _make_objects(context, folder)

    report.progress("overhead: timing")
    probe = _gpucc_and_gcc_ms(context, folder, ["-dumpversion"])
    compile_ = _gpucc_and_gcc_ms(context, folder, ["-O2", "-c", "unit_1.c", "-o", "timed.o"])
    link = _gpucc_and_gcc_ms(context, folder, [*objects, "-o", "program"])
    rows = {"-dumpversion": probe, "host compile": compile_, f"link of {len(objects):,}": link}

    report.paragraph("## Overhead")
    report.paragraph("### Work with no GPU code")
    report.table(
        ["command", "gpucc (ms)", "gcc (ms)", "extra (ms)", "gpucc / gcc"],
        [
            [name, f"{ours:.2f}", f"{gcc:.2f}", f"{ours - gcc:+.2f}", f"{ours / gcc:.3f}"]
            for name, (ours, gcc) in rows.items()
        ],
    )
    extra = max(ours - gcc for ours, gcc in (probe, compile_))
    goal = f"at most {ALLOWED_EXTRA_MS} ms more than gcc for a probe or a compile"
    report.target(goal, f"{extra:+.2f} ms", extra <= ALLOWED_EXTRA_MS)
    report.extra_cost_target(link[0] / link[1], ALLOWED_EXTRA_LINK_PERCENT, "gcc for the link")
    _report_memory(context)


def _make_objects(context: Context, folder: Path) -> list[str]:
    """Compiles a C program whose files each call the next, and returns the objects' names."""
    sources = [f"unit_{number}.c" for number in range(LINKED_OBJECTS)]
    for number, source in enumerate(sources):
        text = UNIT_SOURCE.format(number=number, next=(number + 1) % LINKED_OBJECTS)
        (folder / source).write_text(text + MAIN_SOURCE if number == 0 else text)
    cores = usable_cores()
    batches = [
        context.command([context.gcc, "-O1", "-c", *sources[first::cores]], folder)
        for first in range(cores)
    ]
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(Command.output, batches))
    return [source.removesuffix(".c") + ".o" for source in sources]


def _gpucc_and_gcc_ms(context: Context, folder: Path, args: Sequence[str]) -> tuple[float, float]:
    commands = {
        # With the cache on, the compile would be a hit. The `host` suite measures those.
        "gpucc": context.command([context.gpucc, *args], folder, GPUCC_CACHE_HOST="0"),
        "gcc": context.command([context.gcc, *args], folder),
    }
    timings = median_timings(commands, context.repeats * ROUNDS_PER_REPEAT)
    return 1000 * timings["gpucc"].wall, 1000 * timings["gcc"].wall


def _report_memory(context: Context) -> None:
    folder = context.copy_of_workloads()
    megabytes = {}
    for workload in context.workloads:
        report.progress(f"overhead: memory for {workload.name}")
        empty_cache = str(context.new_folder())
        argv = context.gpucc_compile(workload)
        command = context.command(argv, folder, GPUCC_CACHE_DIR=empty_cache)
        megabytes[workload.name] = command.own_peak_memory() / 1e6

    report.paragraph("### Memory of the gpucc process during a CUDA compile")
    rows = [[name, f"{size:.1f}"] for name, size in megabytes.items()]
    report.table(["workload", "peak resident (MB)"], rows)
    peak = max(megabytes.values())
    report.target(f"under {ALLOWED_MEGABYTES} MB", f"{peak:.1f} MB", peak < ALLOWED_MEGABYTES)
