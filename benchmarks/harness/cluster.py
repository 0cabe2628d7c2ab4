"""The `cluster` suite: what remote execution costs the client, against BuildBox on loopback."""

import ctypes
import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from harness import report
from harness.context import Context, object_name
from harness.delay import delaying
from harness.process import BenchmarkError, Timing, free_port, interleave, medians, usable_cores
from harness.workloads import Workload

ALLOWED_CPU_PERCENT = 25
ALLOWED_DELAY_PERCENT = 10
DELAY_SECONDS = 0.03
COMPILES_IN_FLIGHT = 200
ALLOWED_BYTES = 2e9
PR_SET_CHILD_SUBREAPER = 36

LOCAL = "local"
NEAR = "cluster"
FAR = "30 ms away"


def run(context: Context) -> None:
    report.paragraph("## Remote execution")
    if context.buildbox is None:
        report.paragraph("Skipped: run `tools/install buildbox`.")
        return
    # The proxy and the uploader then become this process's children, whose CPU time it can add up.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    timings = {w.name: _measure(context, context.buildbox, w) for w in context.workloads}

    report.paragraph("### The client's CPU time")
    cpu = {name: {way: row[way].cpu for way in (LOCAL, NEAR)} for name, row in timings.items()}
    percent = 100 * report.comparison(cpu, LOCAL)[NEAR]
    goal = f"at most {ALLOWED_CPU_PERCENT}% of a local compile's"
    report.target(goal, f"{percent:.0f}%", percent <= ALLOWED_CPU_PERCENT)

    report.paragraph("### Wall time")
    wall = {name: {way: row[way].wall for way in (NEAR, FAR)} for name, row in timings.items()}
    report.extra_cost_target(report.comparison(wall, NEAR)[FAR], ALLOWED_DELAY_PERCENT, "no delay")

    report.paragraph(f"### {COMPILES_IN_FLIGHT} compiles in flight")
    peak = _peak_memory(context, context.buildbox, context.workloads[0])
    report.target("at most 2 GB", f"{peak / 1e9:.2f} GB", peak <= ALLOWED_BYTES)


@contextmanager
def _serving(context: Context, buildbox: Path, runner: Path) -> Iterator[int]:
    """Gives a new server's port."""
    port = free_port()
    folder = context.new_folder()
    argv = [str(buildbox / "buildbox-casd"), f"--bind=127.0.0.1:{port}", f"--buildbox-run={runner}"]
    argv += [f"--jobs={usable_cores()}", "--runner-arg=--staging-mode=copy-or-link"]
    quiet = subprocess.DEVNULL
    env = {**context.env, "TMPDIR": str(folder)}
    with subprocess.Popen(
        [*argv, str(folder)], env=env, stdout=quiet, stderr=quiet, start_new_session=True
    ) as server:
        try:
            while not _listens(port):
                if server.poll() is not None:
                    raise BenchmarkError("BuildBox does not start")
                time.sleep(0.05)
            yield port
        finally:
            os.killpg(server.pid, 9)


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _settings(context: Context, port: int | None) -> dict[str, str]:
    return {
        "GPUCC_CACHE_DIR": str(context.new_folder()),
        "GPUCC_REMOTE_EXECUTOR": f"grpc://127.0.0.1:{port}" if port else "none",
        # The worker shares the client's cores, so those would always seem free.
        "GPUCC_REMOTE_EXECUTOR_WAIT": "3600",
        "no_proxy": "127.0.0.1",
    }


def _children(pid: int) -> list[int]:
    with suppress(OSError):
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
        return [int(child) for child in " ".join(lists).split()]
    return []


def _own_children() -> list[int]:
    """gpucc and its resident processes. The worker's sandboxes leave orphans here too."""
    names = ("gpucc", "cicc", "cudafe++")
    return [pid for pid in _children(os.getpid()) if _name_of(pid).startswith(names)]


def _name_of(pid: int) -> str:
    return Path(f"/proc/{pid}/comm").read_text().strip()


def _stop_helpers(context: Context, env: dict[str, str]) -> None:
    """Ends gpucc's resident processes, and collects their CPU time."""
    for verb in ("flush", "stop"):
        context.command([context.gpucc, "cache", verb], context.scratch, **env).output()
    for child in _own_children():
        os.waitpid(child, 0)


def _measure(context: Context, buildbox: Path, workload: Workload) -> dict[str, Timing]:
    report.progress(f"cluster: {workload.name}")
    objects = set()

    def compile_once(way: str) -> Timing:
        """Compiles with an empty cache, on a server that has the tools and nothing else."""
        folder = context.copy_of_workloads()
        with (
            _serving(context, buildbox, buildbox / "buildbox-run") as port,
            delaying(port, DELAY_SECONDS if way == FAR else 0) as relay,
        ):
            env = _settings(context, None if way == LOCAL else relay)
            (folder / "other.cu").write_text(_large_kernels())
            context.command([context.gpucc, "-c", "other.cu"], folder, **env).output()
            _stop_helpers(context, env)
            before = os.times()
            wall = context.command(context.gpucc_compile(workload), folder, **env).time().wall
            _stop_helpers(context, env)
            after = os.times()
            statistics_line = [str(context.gpucc), "cache", "stats", "--json"]
            counts = json.loads(context.command(statistics_line, folder, **env).output())["cluster"]
        if set(counts["kept_here_reasons"]) - {"that is quicker"}:
            raise BenchmarkError(f"steps were kept local: {counts['kept_here_reasons']}")
        objects.add((folder / object_name(workload)).read_bytes())
        user = after.children_user - before.children_user
        return Timing(wall, user + after.children_system - before.children_system)

    samples = interleave(
        {
            LOCAL: lambda: compile_once(LOCAL),
            NEAR: lambda: compile_once(NEAR),
            FAR: lambda: compile_once(FAR),
        },
        context.repeats,
    )
    if len(objects) != 1:
        raise BenchmarkError(f"the cluster gave another object for {workload.name}")
    return medians(samples)


def _large_kernels() -> str:
    """Enough code for ptxas to be sent to the cluster too."""
    return "".join(f"__global__ void k{n}(double* p) {{ *p = sin(*p); }}\n" for n in range(80))


def _proportional_memory(pid: int) -> int:
    """Of a process and its descendants. A page that several have counts once in all."""
    own = 0
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) * 1024
    return own + sum(map(_proportional_memory, _children(pid)))


def _peak_memory(context: Context, buildbox: Path, workload: Workload) -> int:
    """Starts all the compiles at once. The worker never finishes, so all end up in flight."""
    report.progress(f"cluster: {COMPILES_IN_FLIGHT} compiles of {workload.name}")
    folder = context.copy_of_workloads()
    runner = folder / "stuck-runner"
    runner.write_text('#!/bin/sh\ncase "$*" in *--action=*) exec sleep 3600 ;; esac\n')
    runner.chmod(0o755)
    source = (folder / workload.file_name).read_text()
    line = context.gpucc_compile(workload, context.targets[-1:])[:-3]
    peak = 0
    with _serving(context, buildbox, runner) as port:
        settings = _settings(context, port)
        compiles = []
        for n in range(COMPILES_IN_FLIGHT):
            (folder / f"{n}.cu").write_text(f"{source}\nint source{n};\n")
            env = {**context.env, **settings}
            compiles.append(subprocess.Popen([*line, f"{n}.cu"], cwd=folder, env=env))
        try:
            # Each compile then has cudafe++ and cicc waiting.
            while _waiting_steps() < 2 * COMPILES_IN_FLIGHT:
                if any(process.poll() is not None for process in compiles):
                    raise BenchmarkError("a compile did not wait for the cluster")
                time.sleep(1)
                peak = max(peak, sum(map(_proportional_memory, _own_children())))
        finally:
            for process in compiles:
                process.terminate()
            for process in compiles:
                process.wait()
            _stop_helpers(context, settings)
    return peak


def _waiting_steps() -> int:
    """The connections that the proxy has accepted, which bear the name of its socket."""
    held = set()
    for child in _own_children():
        with suppress(OSError):
            if _name_of(child) == "gpucc-proxy":
                held |= {str(link.readlink()) for link in Path(f"/proc/{child}/fd").iterdir()}
    sockets = [line.split() for line in Path("/proc/net/unix").read_text().splitlines()[1:]]
    return sum(f"socket:[{s[6]}]" in held and s[-1].startswith("@gpucc-proxy") for s in sockets) - 1
