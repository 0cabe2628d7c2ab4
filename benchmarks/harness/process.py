"""Runs commands and measures them."""

import os
import resource
import shlex
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

T = TypeVar("T")

MEMORY_POLL_SECONDS = 0.002


class BenchmarkError(Exception):
    """A fault that makes the figures meaningless."""


@dataclass(frozen=True)
class Timing:
    """Seconds spent; `cpu` is user plus system time, children included."""

    wall: float
    cpu: float


@dataclass(frozen=True)
class Command:
    """A command that must succeed: every way to run it raises BenchmarkError otherwise."""

    argv: Sequence[str | Path]
    env: Mapping[str, str]
    cwd: Path

    def output(self) -> str:
        """Runs the command and returns its standard output."""
        with tempfile.TemporaryFile() as stdout:
            with self._start(stdout.fileno()):
                pass
            stdout.seek(0)
            return stdout.read().decode(errors="replace")

    def messages(self) -> str:
        """Runs the command and returns its standard output and standard error."""
        with tempfile.TemporaryFile() as log:
            with self._start(log_file=log):
                pass
            log.seek(0)
            return log.read().decode(errors="replace")

    def time(self) -> Timing:
        cpu_before = _children_cpu_seconds()
        start = time.perf_counter()
        with self._start() as process:
            process.wait()
            wall = time.perf_counter() - start
        return Timing(wall, _children_cpu_seconds() - cpu_before)

    def own_peak_memory(self) -> int:
        """Runs the command and returns the peak resident bytes of its first process alone.

        The kernel's figure at exit includes children, so this reads the high-water mark while the
        process lives.
        """
        peak = 0
        with self._start() as process:
            while process.poll() is None:
                peak = max(peak, _high_water_mark(process.pid))
                time.sleep(MEMORY_POLL_SECONDS)
        if peak == 0:
            raise BenchmarkError(f"/proc did not show the memory of {self.argv[0]}")
        return peak

    @contextmanager
    def _start(
        self, stdout: int | None = None, log_file: IO[bytes] | None = None
    ) -> Iterator[subprocess.Popen[bytes]]:
        with nullcontext(log_file) if log_file else tempfile.TemporaryFile() as log:
            with subprocess.Popen(
                self.argv,
                env=self.env,
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                stdout=log if stdout is None else stdout,
                stderr=log,
            ) as process:
                try:
                    yield process
                except BaseException:
                    process.terminate()
                    raise
            if process.returncode != 0:
                log.seek(0)
                words = shlex.join(map(str, self.argv))
                raise BenchmarkError(
                    f"exit status {process.returncode} from: {words}\n"
                    + log.read().decode(errors="replace")
                )


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _high_water_mark(pid: int) -> int:
    """Falls back on the current size where the kernel keeps no peak, and on 0 after exit."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    sizes = [int(line.split()[1]) for line in lines if line.startswith(("VmHWM:", "VmRSS:"))]
    return 1024 * max(sizes, default=0)


def interleave(
    trials: Mapping[str, Callable[[], T]],
    rounds: int,
    before_round: Callable[[], None] = lambda: None,
) -> dict[str, list[T]]:
    """Runs every trial once a round, and starts each round with the next one.

    A machine that slows down or warms up then treats all of them alike.
    """
    names = list(trials)
    results: dict[str, list[T]] = {name: [] for name in names}
    for round_number in range(rounds):
        before_round()
        first = round_number % len(names)
        for name in names[first:] + names[:first]:
            results[name].append(trials[name]())
    return results


def median_timings(
    commands: Mapping[str, Command], rounds: int, before_round: Callable[[], None] = lambda: None
) -> dict[str, Timing]:
    trials = {name: command.time for name, command in commands.items()}
    return medians(interleave(trials, rounds, before_round))


def medians(samples: Mapping[str, Sequence[Timing]]) -> dict[str, Timing]:
    return {
        name: Timing(
            wall=statistics.median(timing.wall for timing in timings),
            cpu=statistics.median(timing.cpu for timing in timings),
        )
        for name, timings in samples.items()
    }


def usable_cores() -> int:
    return len(os.sched_getaffinity(0))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port: int = unused.getsockname()[1]
    return port
