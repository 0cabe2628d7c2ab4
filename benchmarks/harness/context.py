"""What a run measures with, and the command lines that every suite shares."""

import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import workloads
from harness.process import Command
from harness.workloads import Workload

TARGETS = ("80", "86", "89", "90")


@dataclass(frozen=True)
class Context:
    gpucc: Path
    nvcc: Path
    gcc: Path
    gxx: Path
    clang: Path | None
    ccache: Path | None
    sccache: Path | None
    cutlass: Path | None
    buildbox: Path | None
    workloads: Sequence[Workload]
    repeats: int
    serial_peers: bool
    targets: Sequence[str]
    prune: bool
    scratch: Path
    env: Mapping[str, str]

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def copy_of_workloads(self) -> Path:
        return Path(shutil.copytree(workloads.FOLDER, self.new_folder() / "workloads"))

    def command(self, argv: Sequence[str | Path], cwd: Path, **env: str) -> Command:
        return Command(argv, {**self.env, **env}, cwd)

    def gpucc_compile(self, workload: Workload, targets: Sequence[str] = TARGETS) -> list[str]:
        return [str(self.gpucc), *_arch_options(targets), *self._compile_arguments(workload)]

    def clang_compile(self, workload: Workload, targets: Sequence[str] = TARGETS) -> list[str]:
        toolkit = self.nvcc.resolve().parents[1]
        argv = [str(self.clang), f"--cuda-path={toolkit}", "-Wno-unknown-cuda-version"]
        # CUDA 13 moved Thrust, CUB and libcu++ to a folder that clang does not search.
        if (cccl := toolkit / "include/cccl").is_dir():
            argv += ["-isystem", str(cccl)]
        argv += ["--no-cuda-include-ptx=all", *_arch_options(targets)]
        return argv + self._compile_arguments(workload)

    def nvcc_compile(
        self, workload: Workload, targets: Sequence[str] = TARGETS, *, parallel: bool = True
    ) -> list[str]:
        argv = [str(self.nvcc), "-t0"] if parallel else [str(self.nvcc)]
        for target in targets:
            argv += ["-gencode", f"arch=compute_{target},code=sm_{target}"]
        return argv + self._compile_arguments(workload)

    def _compile_arguments(self, workload: Workload) -> list[str]:
        includes = [f"-I{self.cutlass}"] if workload.needs_cutlass else []
        output = object_name(workload)
        return ["-std=c++17", "-O2", *includes, "-c", workload.file_name, "-o", output]


def _arch_options(targets: Sequence[str]) -> list[str]:
    return [f"--cuda-gpu-arch=sm_{target}" for target in targets]


def object_name(workload: Workload) -> str:
    return f"{workload.name}.o"
