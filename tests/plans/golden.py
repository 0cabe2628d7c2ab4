"""Holds the plans that gpucc prints for cases.txt against those in expected/.

usage: golden.py GPUCC [--update | --record] [CASE...]

The toolkit is a tree of empty files, and nvcc and clang are tool.py, so nothing is compiled and no
toolkit is needed. --update rewrites expected/. --record also asks the real tools again.
"""

import argparse
import difflib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
DEV_DIR = Path(os.environ.get("GPUCC_DEV_DIR", Path.home() / ".cache/gpucc-dev"))
FILES = {
    "cuda": "bin/cudafe++ bin/ptxas bin/fatbinary bin/nvlink nvvm/bin/cicc include/cuda_runtime.h "
    "include/cccl/cub nvvm/libdevice/libdevice.10.bc lib64/libcudart_static.a lib64/libcudadevrt.a",
    "cuda/targets/x86_64-linux": "nvvm/bin/cicc",  # Where conda's toolkit has it.
    "src": "k.cu m.cc k.cpp",
}


def write_program(path, command):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{command}\n")
    path.chmod(0o755)


def lay_out(root, gpucc, records):
    for folder, names in FILES.items():
        for name in names.split():
            write_program(root / folder / name, "")
    # gpucc searches in another order if a second toolkit has its headers in the system's folders.
    for header in [Path("/usr/include/cuda_runtime.h"), Path("/usr/local/include/cuda_runtime.h")]:
        if header.exists():
            (root / "cuda/include/cuda_runtime.h").unlink()
            (root / "cuda/include/cuda_runtime.h").symlink_to(header)
    tool = shlex.join([sys.executable, "-S", str(HERE / "tool.py")])
    write_program(root / "cuda/bin/nvcc", f'exec {tool} nvcc "$@"')
    write_program(root / "llvm/bin/clang++", f'exec {tool} clang++ "$@"')
    for name in ["gcc", "g++"]:
        # Only nvcc needs an answer from the host compiler, and only when it really runs.
        real = f'case " $* " in *" -E "*) exec {shutil.which(name)} "$@" ;; esac'
        write_program(root / "bin" / name, real if records else "")
    for name in ["gpucc", "gpucc-nvcc", "nvcc_wrapper"]:
        (root / "bin" / name).symlink_to(gpucc)
    (root / "tmp").mkdir()


def real_tools(root, cuda_version):
    nvcc = DEV_DIR / f"cuda-{cuda_version}/bin/nvcc" if cuda_version else shutil.which("nvcc")
    clang = max(Path("/usr/bin").glob("clang++-[0-9][0-9]")).resolve().with_name("clang++")
    nvcc = Path(nvcc).resolve()
    folders = {f"{root}/cuda": str(nvcc.parents[1]), f"{root}/llvm": str(clang.parents[1])}
    return {"real": {"nvcc": str(nvcc), "clang++": str(clang)}, "real_folders": folders}


def describe_steps(steps, indent, environments):
    """One line for each field, which is easier to review than JSON's one for each word."""
    for step in steps:
        action = step["action"]
        title = " ".join(filter(None, [step["name"], step.get("target")]))
        yield f"{indent}{title}{' (cacheable)' if step.get('cacheable') else ''}"
        for field in ["arguments", "inputs", "outputs", "tools"]:
            if field in action:
                yield f"{indent}  {field}: {shlex.join(action[field])}"
        for field in ["filters", "properties"]:
            for words in action.get(field, []):
                yield f"{indent}  {field}: {shlex.join(words)}"
        for field in ["stdin", "read_set"]:
            if field in action:
                yield f"{indent}  {field}: {action[field]}"
        if "environment" in action:
            text = json.dumps(action["environment"])
            known = text in environments
            number = environments.setdefault(text, len(environments) + 1)
            yield f"{indent}  environment {number}{'' if known else ': ' + text}"
        for field in ["candidates", "recovery"]:
            if field in step:
                yield f"{indent}  {field}:"
                yield from describe_steps(step[field], indent + "    ", environments)


def describe(printed, root):
    lines = []
    while printed := printed.lstrip():
        plan, end = json.JSONDecoder().raw_decode(printed)
        printed = printed[end:]
        steps = plan.pop("steps")
        lines += [f"== {json.dumps(plan)}", *describe_steps(steps, "", {})]
    text = "".join(line + "\n" for line in lines).replace(str(root), "@ROOT@")
    text = re.sub(r"(?<=/tmp/)gpucc-\w{6}", "@SCRATCH@", text)
    # Module ids and digests cover the temporary folder's name.
    return re.sub(r"[0-9a-f]{16,}", "@HASH@", text)


def plan_for(name, line, gpucc, records):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        lay_out(root, gpucc, records)
        words = [word.replace("@ROOT@", str(root)) for word in shlex.split(line)]
        environment = {
            "PATH": f"{root}/bin:{root}/cuda/bin:{root}/llvm/bin:/usr/bin:/bin",
            "TMPDIR": f"{root}/tmp",
            "GPUCC_CONFIG": "/dev/null",
        }
        while "=" in words[0]:
            variable, value = words.pop(0).split("=", 1)
            environment[variable] = value
        recording = HERE / "recorded" / f"{name}.json"
        test = {"root": str(root), "recording": str(recording), "real": None}
        if records:
            recording.unlink(missing_ok=True)
            test |= real_tools(root, environment.get("CUDA"))
        environment["PLAN_TEST"] = json.dumps(test)
        run = subprocess.run(
            [*words, "-###=json"], cwd=root / "src", env=environment, capture_output=True, text=True
        )
        if (root / "not-recorded").exists():
            sys.exit(f"{name}: run with --record for: {(root / 'not-recorded').read_text()}")
        if run.returncode != 0:
            sys.exit(f"{name}: {run.stderr}")
        return f"$ {line}\n{describe(run.stdout, root)}"


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("gpucc", type=lambda path: Path(path).resolve())
    parser.add_argument("cases", nargs="*")
    parser.add_argument("--update", action="store_true")
    parser.add_argument("--record", action="store_true")
    options = parser.parse_intermixed_args()
    lines = (HERE / "cases.txt").read_text().splitlines()
    cases = dict(line.split(": ", 1) for line in lines if line and not line.startswith("#"))
    differences = []
    for name in options.cases or cases:
        actual = plan_for(name, cases[name], options.gpucc, options.record)
        path = HERE / "expected" / f"{name}.txt"
        if options.update or options.record:
            path.write_text(actual)
        expected = path.read_text().splitlines(keepends=True)
        differences += difflib.unified_diff(expected, actual.splitlines(keepends=True), str(path))
    sys.exit("".join(differences) or 0)


main()
