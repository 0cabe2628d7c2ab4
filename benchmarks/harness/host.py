"""The `host` suite: C and C++ compiles through gpucc's cache, against ccache and plain gcc."""

import itertools
import statistics
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from harness import report
from harness.cachers import ccache_environment, ccache_hits_and_misses
from harness.context import Context
from harness.process import BenchmarkError, Command, Timing, median_timings
from harness.workloads import Edit

ALLOWED_EXTRA_MISS_PERCENT = 3
ALLOWED_EXTRA_PROBE_MS = 3

# Hits and probes take milliseconds, so each repeat runs them many times.
SHORT_ROUNDS_PER_REPEAT = 50

# A cache may distrust a file that was written just before the compile, and then store nothing.
SETTLE_SECONDS = 1.1
# ccache's inode cache leaves out files that are younger than two seconds.
INODE_CACHE_SETTLE_SECONDS = 2.1

PROBES = ("-dumpversion", "--version")

BARE = "gcc"

# All use direct mode and the inode cache. Each figure is that of whichever was fastest for it.
CCACHE_COMMON_SETTINGS = {"CCACHE_DIRECT": "1", "CCACHE_INODECACHE": "1"}
CCACHE_CONFIGURATIONS = {
    "ccache": {},
    "ccache in depend mode": {"CCACHE_DEPEND": "1"},
    "ccache in depend mode, uncompressed": {"CCACHE_DEPEND": "1", "CCACHE_NOCOMPRESS": "1"},
}


@dataclass(frozen=True)
class HostWorkload:
    file_name: str  # In benchmarks/workloads/host.
    misses_per_repeat: int  # A shorter compile needs more runs to show a few percent.


WORKLOADS = (
    HostWorkload("small.c", 10),
    HostWorkload("typical.cc", 5),
    HostWorkload("heavy.cc", 2),
)

# Indexed by workload or probe, then by tool.
Timings = Mapping[str, Mapping[str, Timing]]


class Tool:
    """The bare compiler, and the base of the launchers. Each has a build folder of its own."""

    def __init__(self, context: Context, *launcher: Path, **env: str) -> None:
        self._context = context
        self._launcher = launcher
        self._env = env
        self._folder = context.new_folder()
        self.object = self._folder / "unit.o"

    def command(self, *args: str | Path, **env: str) -> Command:
        return self._context.command([*self._launcher, *args], self._folder, **self._env, **env)

    def compile(self, source: Path, **env: str) -> Command:
        """The line that CMake writes for Ninja."""
        is_c = source.suffix == ".c"
        compiler = self._context.gcc if is_c else self._context.gxx
        options = ["-O2", "-std=gnu11" if is_c else "-std=gnu++17"]
        outputs = ["-MD", "-MT", "unit.o", "-MF", "unit.o.d", "-o", "unit.o"]
        return self.command(compiler, *options, *outputs, "-c", source, **env)

    def remove_outputs(self) -> None:
        for path in self._folder.iterdir():
            path.unlink()

    def start_counting(self, source: Path) -> None:
        """Called when the cache holds `source`, before the timed compiles."""

    def check_counts(self, source: Path, *, hits: int, misses: int) -> None:
        """Fails if the tool shows that the timed compiles were not those hits and misses."""


class Gpucc(Tool):
    """Is asked for an explanation outside the timed compiles, so that they do not pay for it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, context.gpucc, GPUCC_CACHE_DIR=str(context.new_folder()))

    def start_counting(self, source: Path) -> None:
        self._expect_full_hit(source)

    def check_counts(self, source: Path, *, hits: int, misses: int) -> None:
        # After a miss, this shows that the timed compile did the work of storing its result.
        self._expect_full_hit(source)

    def _expect_full_hit(self, source: Path) -> None:
        explanation = self.compile(source, GPUCC_EXPLAIN="1").messages()
        if ": full hit" not in explanation:
            raise BenchmarkError(f"gpucc gave no full hit for {source.name}\n{explanation}")


class Ccache(Tool):
    def __init__(self, context: Context, program: Path, settings: Mapping[str, str]) -> None:
        env = ccache_environment(context.new_folder())
        super().__init__(context, program, **env, **CCACHE_COMMON_SETTINGS, **settings)

    def start_counting(self, source: Path) -> None:
        self.command("--zero-stats").output()

    def check_counts(self, source: Path, *, hits: int, misses: int) -> None:
        counted = ccache_hits_and_misses(self.command("--print-stats").output())
        if counted != (hits, misses):
            raise BenchmarkError(
                f"ccache counted {counted[0]} hits and {counted[1]} misses for {source.name}, "
                f"expected {hits} and {misses}"
            )


def run(context: Context) -> None:
    report.paragraph("## Host compiles")
    caches: dict[str, Tool] = {"gpucc": Gpucc(context)}
    if context.ccache:
        for name, settings in CCACHE_CONFIGURATIONS.items():
            caches[name] = Ccache(context, context.ccache, settings)
    else:
        report.paragraph("Skipped: ccache, which was not found (see `--ccache`).")
    tools = {**caches, BARE: Tool(context)}

    folder = context.copy_of_workloads() / "host"
    time.sleep(INODE_CACHE_SETTLE_SECONDS)
    hits, misses = {}, {}
    for workload in WORKLOADS:
        name = workload.file_name
        report.progress(f"host: {name}")
        source = folder / name
        for tool in tools.values():
            tool.compile(source).output()
        hits[name] = _time_hits(caches, source, context.repeats * SHORT_ROUNDS_PER_REPEAT)
        _check_objects(tools, source)
        misses[name] = _time_misses(tools, source, context.repeats * workload.misses_per_repeat)

    report.progress("host: probes")
    probes = {
        probe: median_timings(
            {name: tool.command(context.gxx, probe) for name, tool in tools.items()},
            context.repeats * SHORT_ROUNDS_PER_REPEAT,
        )
        for probe in PROBES
    }
    _report_hits(hits)
    _report_misses(misses)
    _report_probes(probes)


def _time_hits(caches: Mapping[str, Tool], source: Path, rounds: int) -> dict[str, Timing]:
    def remove_outputs() -> None:
        for tool in caches.values():
            tool.remove_outputs()

    for tool in caches.values():
        tool.start_counting(source)
    commands = {name: tool.compile(source) for name, tool in caches.items()}
    timings = median_timings(commands, rounds, before_round=remove_outputs)
    for tool in caches.values():
        tool.check_counts(source, hits=rounds, misses=0)
    return timings


def _time_misses(tools: Mapping[str, Tool], source: Path, rounds: int) -> dict[str, Timing]:
    """Before each round, changes a constant in the source to one that no cache has seen."""
    original = source.read_text()
    revisions = itertools.count(1)

    def edit_source() -> None:
        edit = Edit("{ return 0; }", f"{{ return {next(revisions)}; }}")
        source.write_text(edit.apply(original))
        time.sleep(SETTLE_SECONDS)

    for tool in tools.values():
        tool.start_counting(source)
    commands = {name: tool.compile(source) for name, tool in tools.items()}
    timings = median_timings(commands, rounds, before_round=edit_source)
    _check_objects(tools, source)
    for tool in tools.values():
        tool.check_counts(source, hits=0, misses=rounds)
    return timings


def _check_objects(tools: Mapping[str, Tool], source: Path) -> None:
    wanted = tools[BARE].object.read_bytes()
    for name, tool in tools.items():
        if tool.object.read_bytes() != wanted:
            raise BenchmarkError(f"{name} gave another object than {BARE} for {source.name}")


def _report_hits(timings: Timings) -> None:
    report.paragraph("### A hit")
    wall = _report_tables(timings, "workload")
    if all("ccache" in row for row in wall.values()):
        name = max(wall, key=lambda name: wall[name]["gpucc"] / wall[name]["ccache"])
        speedup = wall[name]["ccache"] / wall[name]["gpucc"]
        report.speedup_target(speedup, 1, f"ccache on every workload (the worst is {name})")


def _report_misses(timings: Timings) -> None:
    report.paragraph("### A miss")
    wall = _report_tables(timings, "workload")
    ratios = {name: row["gpucc"] / row[BARE] for name, row in wall.items()}
    ratios["the geometric mean"] = statistics.geometric_mean(ratios.values())
    for name, ratio in ratios.items():
        report.extra_cost_target(ratio, ALLOWED_EXTRA_MISS_PERCENT, f"{BARE} for {name}")


def _report_probes(timings: Timings) -> None:
    report.paragraph("### A probe")
    wall = _report_tables(timings, "probe")
    extra = max(row["gpucc"] - row[BARE] for row in wall.values())
    goal = f"at most {ALLOWED_EXTRA_PROBE_MS} ms more than {BARE}"
    report.target(goal, f"{extra:+.2f} ms", extra <= ALLOWED_EXTRA_PROBE_MS)


def _report_tables(timings: Timings, heading: str) -> dict[str, dict[str, float]]:
    """Prints wall and CPU time, with ccache at its fastest. Returns wall milliseconds."""
    wall: dict[str, dict[str, float]] = {}
    cpu: dict[str, dict[str, float]] = {}
    winners = []
    for name, row in timings.items():
        shown = {tool: row[tool] for tool in ("gpucc", "ccache", BARE) if tool in row}
        if "ccache" in row:
            _, fastest = min((row[tool].wall, tool) for tool in CCACHE_CONFIGURATIONS)
            shown["ccache"] = row[fastest]
            winners.append(f"for `{name}`, {fastest}")
        wall[name] = {tool: 1000 * timing.wall for tool, timing in shown.items()}
        cpu[name] = {tool: 1000 * timing.cpu for tool, timing in shown.items()}
    _report_table(f"{heading}, wall time", wall)
    _report_table(f"{heading}, CPU time", cpu)
    if winners:
        report.paragraph(f"ccache's fastest settings: {'; '.join(winners)}.")
    return wall


def _report_table(heading: str, milliseconds: Mapping[str, Mapping[str, float]]) -> None:
    tools = list(next(iter(milliseconds.values())))
    others = [tool for tool in tools if tool != "gpucc"]
    report.table(
        [heading, *(f"{tool} (ms)" for tool in tools), *(f"gpucc / {tool}" for tool in others)],
        [
            [
                name,
                *(f"{row[tool]:.2f}" for tool in tools),
                *(f"{row['gpucc'] / row[tool]:.3f}" for tool in others),
            ]
            for name, row in milliseconds.items()
        ],
    )
