"""The caching compilers, each with a private cache that starts empty."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from harness.context import Context
from harness.process import BenchmarkError, Command, free_port
from harness.workloads import Workload


def ccache_environment(cache: Path) -> dict[str, str]:
    return {
        "CCACHE_DIR": str(cache),
        "CCACHE_CONFIGPATH": str(cache / "ccache.conf"),
        "CCACHE_TEMPDIR": str(cache / "tmp"),
    }


def ccache_hits_and_misses(printed_stats: str) -> tuple[int, int]:
    """Counts only direct hits, the fast kind that runs no preprocessor."""
    stats = dict(line.split("\t") for line in printed_stats.splitlines())
    return int(stats["direct_cache_hit"]), int(stats["cache_miss"])


class Cacher(ABC):
    """Compiles the sources in `folder`, which is its own copy of the workloads."""

    def __init__(self, context: Context, program: Path) -> None:
        self.context = context
        self.program = program
        self.folder = context.copy_of_workloads()
        self.cache = context.new_folder()

    @abstractmethod
    def compile(self, workload: Workload, targets: Sequence[str]) -> Command: ...

    @contextmanager
    def running(self) -> Iterator[None]:
        """Keeps alive whatever the compiles need."""
        yield

    @contextmanager
    def expecting_hits(self, count: int) -> Iterator[None]:
        """Fails unless a peer's statistics show `count` full hits in the block, and no miss."""
        yield


class Gpucc(Cacher):
    def compile(self, workload: Workload, targets: Sequence[str]) -> Command:
        argv = self.context.gpucc_compile(workload, targets)
        settings = {"GPUCC_CACHE_DIR": str(self.cache), "GPUCC_PRUNE": str(int(self.context.prune))}
        return self.context.command(argv, self.folder, **settings)


class Launcher(Cacher):
    """A cache that goes in front of nvcc's command line."""

    @abstractmethod
    def _environment(self) -> dict[str, str]: ...

    @abstractmethod
    def _hits_and_misses(self) -> tuple[int, int]: ...

    def _command(self, *args: str) -> Command:
        return self.context.command([self.program, *args], self.folder, **self._environment())

    def compile(self, workload: Workload, targets: Sequence[str]) -> Command:
        parallel = not self.context.serial_peers
        return self._command(*self.context.nvcc_compile(workload, targets, parallel=parallel))

    @contextmanager
    def expecting_hits(self, count: int) -> Iterator[None]:
        self._command("--zero-stats").output()
        yield
        hits, misses = self._hits_and_misses()
        if (hits, misses) != (count, 0):
            raise BenchmarkError(
                f"{self.program} counted {hits} hits and {misses} misses, expected {count} hits"
            )


class Ccache(Launcher):
    def _environment(self) -> dict[str, str]:
        return ccache_environment(self.cache)

    def _hits_and_misses(self) -> tuple[int, int]:
        return ccache_hits_and_misses(self._command("--print-stats").output())


class Sccache(Launcher):
    def __init__(self, context: Context, program: Path) -> None:
        super().__init__(context, program)
        self._config = context.new_folder() / "sccache.toml"
        self._config.touch()
        self._port = free_port()

    def _environment(self) -> dict[str, str]:
        return {
            "SCCACHE_DIR": str(self.cache),
            "SCCACHE_CONF": str(self._config),
            "SCCACHE_SERVER_PORT": str(self._port),
        }

    @contextmanager
    def running(self) -> Iterator[None]:
        self._command("--start-server").output()
        try:
            yield
        finally:
            self._command("--stop-server").output()

    def _hits_and_misses(self) -> tuple[int, int]:
        """Counts hits of whole compiles, and misses of those or of any step inside them."""
        stats = json.loads(self._command("--show-stats", "--stats-format=json").output())["stats"]
        hits: int = stats["cache_hits"]["counts"].get("CUDA", 0)
        return hits, sum(stats["cache_misses"]["counts"].values())
