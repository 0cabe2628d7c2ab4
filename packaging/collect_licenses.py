"""Copies the licences of the libraries that go into gpucc's packages out of a conda environment."""

from __future__ import annotations

import argparse
import json
import shutil
import sys
from pathlib import Path
from typing import Any

# Each library that is linked in, compiled in from headers or installed in lib/gpucc, with the conda
# package that it comes from.
LIBRARIES = {
    "abseil": "libabseil-static",
    "boost": "libboost-headers",
    "c-ares": "c-ares",
    "curl": "libcurl",
    "grpc": "libgrpc",
    "llvm": "llvmdev",
    "lz4": "lz4-c-static",
    "openssl": "openssl",
    "protobuf": "libprotobuf",
    "re2": "re2",
    "zlib": "zlib",
    "zstd": "zstd-static",
}
GCC_LIBRARIES = {"libgcc": "libgcc", "libstdc++": "libstdcxx"}


def find_record(environment: Path, pattern: str) -> dict[str, Any]:
    """Reads conda's record of the installed package whose name matches `pattern`."""
    for path in environment.glob(f"conda-meta/{pattern}-[0-9]*.json"):
        record: dict[str, Any] = json.loads(path.read_text())
        return record
    sys.exit(f"error: {environment} has no package {pattern}")


def license_folder(environment: Path, pattern: str) -> Path:
    """A package's licences are not installed. They stay in the conda client's cache."""
    folder = Path(find_record(environment, pattern)["extracted_package_dir"], "info/licenses")
    if not folder.is_dir():
        sys.exit(f"error: {folder} is gone; remove {environment}, to have it installed again")
    return folder


def collect(environment: Path, output: Path) -> None:
    for library, package in LIBRARIES.items():
        shutil.copytree(license_folder(environment, package), output / library)
    # gcc's packages hold only the exception to the GPL. binutils' have the GPL itself.
    for library in GCC_LIBRARIES:
        shutil.copytree(environment / "share/licenses/libstdc++", output / library)
        shutil.copy(license_folder(environment, "ld_impl_*") / "COPYING3", output / library)

    lines = ["These come unchanged from conda-forge, whose packages name their sources.", ""]
    for library, package in sorted({**LIBRARIES, **GCC_LIBRARIES}.items()):
        record = find_record(environment, package)
        build = f"{package}-{record['version']}-{record['build']}"
        lines.append(f"{library:<10} {build:<48} {record['license']}")
    (output / "README").write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", type=Path)
    parser.add_argument("output", type=Path, help="a folder to make")
    options = parser.parse_args()
    collect(options.environment, options.output)


if __name__ == "__main__":
    main()
