"""Repacks an installed toolkit in the form of NVIDIA's redistributable archives.

usage: make_mirror.py TOOLKIT MIRROR [AARCH64_LIBRARIES]

Prints the release that it wrote a manifest for. Of the libraries, only cuRAND is included.
"""

import hashlib
import io
import json
import re
import subprocess
import sys
import tarfile
from pathlib import Path

PROFILE = b"""TOP = $(_HERE_)/..
CICC_PATH = $(TOP)/nvvm/bin
NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
PATH += $(CICC_PATH):$(_HERE_):
INCLUDES += "-I$(TOP)/$(_TARGET_DIR_)/include" $(_SPACE_)
LIBRARIES =+ $(_SPACE_) "-L$(TOP)/$(_TARGET_DIR_)/lib$(_TARGET_SIZE_)"
"""
CCCL_PROFILE = b'SYSTEM_INCLUDES += "-isystem" "$(TOP)/$(_TARGET_DIR_)/include/cccl" $(_SPACE_)\n'

# The headers of libraries that an installed toolkit mixes with the runtime's.
OTHERS = re.compile(r"cu(blas|dnn|fft|file|pti|solver|sparse|rand)|generated_|nccl|npp|nv(?!func)")


def files(root, prefix, *patterns):
    return {prefix + str(p.relative_to(root)): p for each in patterns for p in root.glob(each)}


def pack(mirror, key, platform, version, members):
    name = f"{key}-{platform}-{version}-archive"
    relative = f"{key}/{platform}/{name}.tar"
    path = mirror / relative
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w") as archive:
        for member, source in members.items():
            if isinstance(source, bytes):
                info = tarfile.TarInfo(f"{name}/{member}")
                info.size = len(source)
                archive.addfile(info, io.BytesIO(source))
            else:
                is_version_link = source.is_symlink() and "/" not in str(source.readlink())
                archive.add(source if is_version_link else source.resolve(), f"{name}/{member}")
    return {"relative_path": relative, "sha256": hashlib.sha256(path.read_bytes()).hexdigest()}


def main(toolkit, mirror, arm_libraries=None):
    report = subprocess.check_output([toolkit / "bin/nvcc", "--version"], text=True)
    version = re.search(r", V(\S+)", report)[1]
    is_split = not version.startswith("12.")
    top = next(toolkit.glob("targets/*-linux"), toolkit)
    include, lib = top / "include", top / "lib"

    tools = files(
        toolkit,
        "",
        *(f"bin/{n}" for n in ["nvcc", "cudafe++", "ptxas", "fatbinary", "nvlink", "crt"]),
    )
    tools["bin/nvcc.profile"] = PROFILE + (CCCL_PROFILE if is_split else b"")
    nvvm = files(toolkit, "", "nvvm/bin/cicc", "nvvm/libdevice")
    crt = files(include, "include/", "crt", "fatbinary_section.h")
    cccl = files(include, "include/", "cccl", "cub", "cuda", "nv", "thrust")
    headers = {f"include/{p.name}": p for p in include.iterdir() if not OTHERS.match(p.name)}
    headers = {name: path for name, path in headers.items() if name not in crt | cccl}
    runtimes = ("libcudart*", "libcudadevrt.a", "stubs/libcuda.so")
    components = {
        "cuda_nvcc": tools if is_split else tools | nvvm | crt,
        "cuda_cccl": cccl,
        "cuda_cudart": headers | files(lib, "lib/", *runtimes),
        "libcurand": files(include, "include/", "curand*") | files(lib, "lib/", "libcurand.so*"),
    } | ({"cuda_crt": crt, "libnvvm": nvvm} if is_split else {})

    release = version.rpartition(".")[0] + ".1"
    manifest = {"release_label": release}
    for key, members in components.items():
        archive = pack(mirror, key, "linux-x86_64", version, members)
        manifest[key] = {"version": version, "linux-x86_64": archive}
    if arm_libraries:
        members = headers | files(arm_libraries, "lib/", *runtimes)
        manifest["cuda_cudart"]["linux-sbsa"] = pack(
            mirror, "cuda_cudart", "linux-sbsa", version, members
        )
    (mirror / f"redistrib_{release}.json").write_text(json.dumps(manifest, indent=1))
    print(release)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
