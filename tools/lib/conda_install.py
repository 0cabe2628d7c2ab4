"""Installs conda-forge packages through py-rattler, for machines that have no conda client."""

import argparse
import asyncio
import sys
from pathlib import Path

import rattler

CHANNELS = ["conda-forge"]


async def newest_record(spec: str) -> rattler.RepoDataRecord:
    """Finds the newest package that matches `spec`, without looking at its dependencies."""
    subdirs = [rattler.Subdir.current(), rattler.Subdir("noarch")]
    found = await rattler.Gateway().query(CHANNELS, subdirs, [spec], recursive=False)
    records = [record for subdir in found for record in subdir]
    if not records:
        sys.exit(f"error: conda-forge has no {spec} for this machine")
    return max(records, key=lambda record: (record.version, record.build_number))


async def install(prefix: Path, specs: list[str], without_dependencies: list[str]) -> None:
    records = await rattler.solve(CHANNELS, specs, virtual_packages=rattler.VirtualPackage.detect())
    records += [await newest_record(spec) for spec in without_dependencies]
    await rattler.install(records, prefix, show_progress=sys.stderr.isatty())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="the folder to install in")
    parser.add_argument("specs", nargs="*", help="packages to install with their dependencies")
    parser.add_argument(
        "--no-deps", action="append", default=[], metavar="SPEC", help="one to install without"
    )
    options = parser.parse_args()
    asyncio.run(install(options.prefix, options.specs, options.no_deps))


if __name__ == "__main__":
    main()
