"""Checks that the programs in a folder need nothing from a machine but glibc, and no newer one.

auditwheel does the like for wheels alone, and does not see the library that is built into gpucc.
"""

from __future__ import annotations

import argparse
import io
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from elftools.elf.dynamic import DynamicSection
from elftools.elf.elffile import ELFFile
from elftools.elf.gnuversions import GNUVerNeedSection

# The oldest glibc that the packages run on.
OLDEST_GLIBC = (2, 28)

GLIBC_LIBRARY = re.compile(r"(ld-linux.*|lib(c|dl|m|pthread|rt))\.so\.\d+")
# The header of a 64-bit shared library. gpucc holds one as data, which it loads into nvcc's tools.
LIBRARY_HEADER = re.compile(rb"\x7fELF\x02\x01\x01.{9}\x03\x00..\x01\x00\x00\x00", re.DOTALL)


@dataclass
class Needs:
    """What one program or library asks of the dynamic loader."""

    name: str
    folder: Path
    libraries: list[str] = field(default_factory=list)
    search_path: list[str] = field(default_factory=list)
    glibc_versions: set[str] = field(default_factory=set)


def read_needs(name: str, folder: Path, data: bytes) -> Needs:
    needs = Needs(name, folder)
    for section in ELFFile(io.BytesIO(data)).iter_sections():
        if isinstance(section, DynamicSection):
            for tag in map(vars, section.iter_tags()):
                if "needed" in tag:
                    needs.libraries.append(tag["needed"])
                needs.search_path += filter(None, tag.get("rpath", "").split(":"))
                needs.search_path += filter(None, tag.get("runpath", "").split(":"))
        elif isinstance(section, GNUVerNeedSection):
            for library, versions in section.iter_versions():
                if GLIBC_LIBRARY.fullmatch(library.name or ""):
                    needs.glibc_versions.update(version.name for version in versions)
    return needs


def needs_below(root: Path) -> Iterator[Needs]:
    """Covers each ELF file below `root`, and each library that is embedded in one."""
    for path in sorted(root.rglob("*")):
        data = path.read_bytes() if path.is_file() and not path.is_symlink() else b""
        if not data.startswith(b"\x7fELF"):
            continue
        name = str(path.relative_to(root))
        yield read_needs(name, path.parent, data)
        for header in LIBRARY_HEADER.finditer(data, 1):
            yield read_needs(f"the library inside {name}", path.parent, data[header.start() :])


def glibc_release(version: str) -> tuple[int, int] | None:
    """Gives (2, 3) for GLIBC_2.3.4, and None for a name with no number, such as GLIBC_PRIVATE."""
    match = re.match(r"GLIBC_(\d+)\.(\d+)", version)
    return (int(match[1]), int(match[2])) if match else None


def required_glibc(root: Path) -> tuple[int, int]:
    """The oldest glibc, from OLDEST_GLIBC on, that has all that the files below `root` use."""
    versions = {version for needs in needs_below(root) for version in needs.glibc_versions}
    return max([OLDEST_GLIBC, *filter(None, map(glibc_release, versions))])


def faults(needs: Needs) -> Iterator[str]:
    for version in sorted(needs.glibc_versions):
        release = glibc_release(version)
        if release is None or release > OLDEST_GLIBC:
            yield f"needs {version}"
    own_folders = []
    for entry in needs.search_path:
        if entry.startswith("$ORIGIN"):
            own_folders.append(Path(entry.replace("$ORIGIN", str(needs.folder))))
        else:
            yield f"looks for libraries in {entry}"
    for library in needs.libraries:
        is_packed = any((folder / library).is_file() for folder in own_folders)
        if not is_packed and not GLIBC_LIBRARY.fullmatch(library):
            yield f"needs {library}, which is not in the package"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="an unpacked package")
    folder = parser.parse_args().folder
    all_needs = list(needs_below(folder))
    if not all_needs:
        sys.exit(f"error: there is no program in {folder}")
    errors = [f"error: {needs.name} {fault}" for needs in all_needs for fault in faults(needs)]
    if errors:
        sys.exit("\n".join(errors))


if __name__ == "__main__":
    main()
