"""Reads the command line, finds the tools, and runs the chosen suites."""

import argparse
import os
import re
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from harness import cache, cluster, cold, edits, host, overhead, prune, remote, report, split
from harness.context import TARGETS, Context
from harness.process import BenchmarkError, usable_cores
from harness.workloads import WORKLOADS

SUITES = {
    "cold": cold.run,
    "overhead": overhead.run,
    "cache": cache.run,
    "edits": edits.run,
    "host": host.run,
    "prune": prune.run,
    "remote": remote.run,
    "cluster": cluster.run,
    "split": split.run,
}

REPOSITORY = Path(__file__).resolve().parents[2]

# Variables that would change what a tool does, or make gpucc use another toolkit than its peers.
DROPPED_VARIABLES = re.compile(r"(GPUCC|S?CCACHE|NVCC)_.*|CUDA_(PATH|HOME)|MAKEFLAGS")


def main() -> int:
    options = _parse_arguments()
    # Unwinding stops sccache's server and removes the scratch folder.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if options.cores:
            _use_cores(options.cores)
        with tempfile.TemporaryDirectory(prefix="gpucc-benchmarks-") as scratch:
            context = _make_context(options, Path(scratch))
            _describe(context)
            for suite in options.suites or SUITES:
                SUITES[suite](context)
    except (BenchmarkError, OSError) as error:
        print(f"benchmarks/run: error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="benchmarks/run",
        description="Times gpucc beside its peers and prints Markdown tables.",
    )
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)} (default: all)")
    add("--workloads", metavar="A,B", type=lambda text: text.split(","), help="default: all")
    add("--repeats", metavar="N", type=_positive, default=3, help="runs of each (default: 3)")
    add("--cores", metavar="N", type=_positive, help="run everything on N cores (default: all)")
    add("--serial-peers", action="store_true", help="ccache and sccache run nvcc without -t0")
    add(
        "--targets",
        metavar="A,B",
        type=lambda text: text.split(","),
        default=TARGETS,
        help=f"in the cold, prune and split suites (default: {','.join(TARGETS)})",
    )
    add("--prune", action="store_true", help="in the cache suite, gpucc prunes")
    add(
        "--clang",
        metavar="PATH",
        nargs="?",
        const="clang++-22",
        help="in the cold suite, gpucc uses this clang and is compared with it alone",
    )
    add("--gpucc", metavar="PATH", help="default: build/bin/gpucc")
    for program in ("nvcc", "ccache", "sccache"):
        add(f"--{program}", metavar="PATH", help="default: from tools/install, or on PATH")
    add("--cutlass", metavar="DIR", help="CUTLASS's include folder (default: from tools/install)")
    options = parser.parse_intermixed_args()

    for kind, chosen, known in (
        ("suite", options.suites, list(SUITES)),
        ("workload", options.workloads, [workload.name for workload in WORKLOADS]),
    ):
        for name in chosen or ():
            if name not in known:
                parser.error(f"there is no {kind} '{name}'; choose from {', '.join(known)}")
    if options.targets != TARGETS and not set(options.suites or SUITES) <= {
        "cold",
        "prune",
        "split",
    }:
        parser.error("--targets is for the cold, prune and split suites only")
    return options


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive number")
    return int(text)


def _use_cores(count: int) -> None:
    usable = sorted(os.sched_getaffinity(0))
    if count > len(usable):
        raise BenchmarkError(f"--cores {count} is more than the {len(usable)} usable here")
    os.sched_setaffinity(0, usable[:count])


def _dev_folder() -> Path:
    """Where tools/install puts things."""
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("GPUCC_DEV_DIR") or user_cache / "gpucc-dev")


def _find_program(chosen: str | None, *defaults: str | Path) -> Path | None:
    """Returns the user's choice, which must exist, or else the first default that does."""
    for candidate in [chosen] if chosen else defaults:
        if found := shutil.which(candidate):
            return Path(found).absolute()
    if chosen:
        raise BenchmarkError(f"there is no program '{chosen}'")
    return None


def _required(program: Path | None, remedy: str) -> Path:
    if program is None:
        raise BenchmarkError(remedy)
    return program


def _find_cutlass(chosen: str | None) -> Path | None:
    folder = Path(chosen) if chosen else _dev_folder() / "cutlass/include"
    if (folder / "cutlass/cutlass.h").is_file():
        return folder.absolute()
    if chosen:
        raise BenchmarkError(f"'{chosen}' does not hold cutlass/cutlass.h")
    return None


def _environment(nvcc: Path, scratch: Path) -> dict[str, str]:
    """The user's environment, without anything that configures the tools."""
    env = {key: value for key, value in os.environ.items() if not DROPPED_VARIABLES.fullmatch(key)}
    no_settings = scratch / "gpucc.conf"
    no_settings.touch()
    return env | {
        "PATH": os.pathsep.join([str(nvcc.parent), *os.get_exec_path()]),
        "GPUCC_CONFIG": str(no_settings),
        "GPUCC_CACHE_DIR": str(scratch / "gpucc-cache"),
    }


def _make_context(options: argparse.Namespace, scratch: Path) -> Context:
    dev = _dev_folder()
    gpucc = _find_program(options.gpucc, REPOSITORY / "build/bin/gpucc")
    nvcc = _find_program(options.nvcc, "nvcc", "/usr/local/cuda/bin/nvcc", dev / "cuda/bin/nvcc")
    nvcc = _required(nvcc, "found no nvcc; run `tools/install cuda`, or pass --nvcc")

    cutlass = _find_cutlass(options.cutlass)
    chosen = [w for w in WORKLOADS if not options.workloads or w.name in options.workloads]
    usable = [w for w in chosen if cutlass or not w.needs_cutlass]
    for name in (w.name for w in chosen if w not in usable):
        report.paragraph(f"Skipped: {name}, because CUTLASS was not found (see `--cutlass`).")
    if not usable:
        raise BenchmarkError("no workload is left to measure")

    return Context(
        gpucc=_required(gpucc, "gpucc is not built; run tools/quickstart, or pass --gpucc"),
        nvcc=nvcc,
        gcc=_required(_find_program(None, "gcc"), "found no gcc on PATH"),
        gxx=_required(_find_program(None, "g++"), "found no g++ on PATH"),
        clang=_find_program(options.clang),
        ccache=_find_program(options.ccache, dev / "peers/bin/ccache", "ccache"),
        sccache=_find_program(options.sccache, dev / "sccache/bin/sccache", "sccache"),
        cutlass=cutlass,
        buildbox=next(dev.glob("buildbox/lib/*/*/buildstream/subprojects/buildbox"), None),
        workloads=usable,
        repeats=options.repeats,
        serial_peers=options.serial_peers,
        targets=options.targets,
        prune=options.prune,
        scratch=scratch,
        env=_environment(nvcc, scratch),
    )


def _describe(context: Context) -> None:
    """Prints what the figures depend on: the machine and the tools' versions."""
    versions = []
    for name in ("nvcc", "gcc", "clang", "ccache", "sccache"):
        if program := getattr(context, name):
            text = context.command([program, "--version"], context.scratch).output()
            number = re.search(r"(?:, V|\) |version |sccache )(\d+(?:\.\d+)+)", text)
            versions.append(f"{name} {number[1] if number else 'of unknown version'}")
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    report.paragraph(
        f"Machine: {usable_cores()} cores of "
        f"{model[1] if model else os.uname().machine}. Tools: {', '.join(versions)}.\n"
        f"Targets: {', '.join(f'sm_{target}' for target in context.targets)}. "
        f"Times are medians; repeats: {context.repeats}."
    )
