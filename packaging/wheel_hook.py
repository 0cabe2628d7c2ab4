"""Fills the wheel for hatchling, with what `cmake --install` gives.

pip puts a wheel's scripts in the environment's bin folder, and its data beside that. So gpucc gets
the layout that it has in any other prefix, and starts with no Python in between.
"""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# hatchling loads this file by its path, which leaves its folder out of the search for modules.
sys.path.insert(0, str(Path(__file__).parent))
from elf_needs import required_glibc


def build_gpucc(checkout: Path) -> Path:
    """Builds gpucc for glibc 2.28, and returns the build folder."""
    environment = dict(os.environ)
    # pip isolates a build by this variable, which would hide the modules of tools/install's own
    # virtual environments.
    environment.pop("PYTHONPATH", None)
    environment["PATH"] = f"{Path(sys.executable).parent}:{os.environ.get('PATH', os.defpath)}"
    subprocess.run([checkout / "tools/package", "--build-only"], env=environment, check=True)
    return checkout / "build/package"


def install(build_folder: Path, prefix: Path) -> None:
    """Installs gpucc in `prefix`, with a copy of the forwarder in place of each link to it."""
    cache = (build_folder / "CMakeCache.txt").read_text()
    cmake = cache.partition("\nCMAKE_COMMAND:INTERNAL=")[2].partition("\n")[0]
    command: list[str | Path] = [cmake, "--install", build_folder, "--strip", "--prefix", prefix]
    environment = {name: value for name, value in os.environ.items() if name != "DESTDIR"}
    for part in [], ["--component", "forwarder"]:
        subprocess.run([*command, *part], env=environment, stdout=subprocess.DEVNULL, check=True)

    forwarder = prefix / "bin/gpucc-forwarder"
    for link in filter(Path.is_symlink, sorted((prefix / "bin").iterdir())):
        link.unlink()
        shutil.copy(forwarder, link)
    forwarder.unlink()


class WheelHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        finished_build = os.environ.get("GPUCC_WHEEL_FROM")
        build_folder = Path(finished_build) if finished_build else build_gpucc(Path(self.root))
        self.staging = tempfile.TemporaryDirectory()
        prefix = Path(self.staging.name)
        install(build_folder, prefix)

        major, minor = required_glibc(prefix)
        build_data["tag"] = f"py3-none-manylinux_{major}_{minor}_{platform.machine()}"
        build_data["pure_python"] = False
        for file in filter(Path.is_file, sorted(prefix.rglob("*"))):
            if file.parent == prefix / "bin":
                build_data["shared_scripts"][str(file)] = file.name
            else:
                build_data["shared_data"][str(file)] = str(file.relative_to(prefix))

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.staging.cleanup()
