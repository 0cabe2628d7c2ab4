"""Edits a small project at random, and compares cached with uncached compiles after each edit.

usage: random_edits.py GPUCC SEED STEPS
"""

import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

FOLDERS = ["src", "one", "two", "env"]
HEADERS = ["a.h", "b.h", "sub/c.h", "maybe.h"]
FLAGS = [
    "-O2",
    "-g",
    "-Wall",
    "-DMACRO=1",
    "-lineinfo",
    "-fgpu-rdc",
    "--use_fast_math",
    "-std=c++20",
    "-fPIC",
    "-MMD",
    "--coverage",
    "-Xptxas=-v",
    "--cuda-gpu-arch=sm_86",
    "--cuda-include-ptx=all",
    "@flags.rsp",
]
VARIABLES = {"CPATH": "env", "NVCC_APPEND_FLAGS": "-DEXTRA=3", "SOURCE_DATE_EPOCH": "86400"}
OUTPUTS = ["a.o", "a.d", "a.gcno"]

SOURCE = """{blank}#include "a.h"
#include <b.h>
#include "sub/c.h"
#if __has_include("maybe.h")
int has_maybe;
#endif
#ifndef MACRO
#define MACRO 0
#endif
#ifndef EXTRA
#define EXTRA 0
#endif
namespace {{ __global__ void k(float* p) {{ *p = p[1] / {kernel} + A + B + MACRO + EXTRA; }} }}
void* host(int* p) {{ *p = {host} + C; return (void*)k; }}
{warning} // {comment}
"""
WARNINGS = ["", "bool f(int a, unsigned b) { return a < b; }", "void g() { int unused; }"]


class Project:
    """Values come from small sets and edits are often undone, so that states recur."""

    def __init__(self, rng):
        self.rng = rng
        self.parts = {"blank": "", "kernel": 3, "host": 1, "warning": "", "comment": 1}
        self.files = {"flags.rsp": "-UMACRO"}
        self.files |= {f"last/{name}": self.header(name) for name in HEADERS[:3]}
        self.includes = ["-Ione", "-Itwo"]
        self.flags = []
        self.variables = {}
        self.history = []
        self.on_disk = {}

    def header(self, name):
        value = self.rng.randint(1, 3)
        side = self.rng.choice(["ifdef", "ifndef"])
        macro = Path(name).stem.upper()
        return f"#define {macro} {value}\n#{side} __CUDA_ARCH__\nextern int {macro}_;\n#endif\n"

    def edit(self):
        rng = self.rng
        state = (self.parts, self.files, self.includes, self.flags, self.variables)
        if self.history and rng.random() < 0.35:
            earlier = rng.choice(self.history[-6:])
            self.parts, self.files, self.includes, self.flags, self.variables = (
                part.copy() for part in earlier
            )
            return "go back"
        self.history.append([part.copy() for part in state])
        kind = rng.choice(["source", "header", "shadow", "shadow", "order", "flag", "variable"])
        if kind == "source":
            part = rng.choice(list(self.parts))
            choices = {"blank": ["", "\n"], "warning": WARNINGS}.get(part, [3, 5, 7])
            self.parts[part] = rng.choice(choices)
        elif kind == "header":
            path = rng.choice(sorted(self.files))
            flag = rng.choice(["-UMACRO", "-fmad=false"])
            self.files[path] = flag if path == "flags.rsp" else self.header(path)
        elif kind == "shadow":
            path = f"{rng.choice(FOLDERS)}/{rng.choice(HEADERS)}"
            if self.files.pop(path, None) is None:
                self.files[path] = self.header(path)
        elif kind == "order":
            self.includes = rng.sample(["-Ione", "-Itwo", "-iquoteenv"], rng.randint(1, 3))
        elif kind == "flag":
            self.flags = rng.sample(FLAGS, rng.randint(0, 3))
        else:
            name = rng.choice(list(VARIABLES))
            if self.variables.pop(name, None) is None:
                self.variables[name] = VARIABLES[name]
        return kind

    def write(self):
        wanted = self.files | {"src/a.cu": SOURCE.format(**self.parts)}
        for path in self.on_disk.keys() - wanted.keys():
            Path(path).unlink()
        for folder in FOLDERS:
            if not any(path.startswith(f"{folder}/") for path in wanted):
                shutil.rmtree(folder, ignore_errors=True)
        for path, text in wanted.items():
            if self.on_disk.get(path) != text:
                Path(path).parent.mkdir(parents=True, exist_ok=True)
                Path(path).write_text(text)
                os.utime(path, (0, 0))  # The modification time tells nothing.
        self.on_disk = wanted

    def compile(self, gpucc, cache):
        line = [gpucc, *self.includes, "-idirafter", "last", *self.flags]
        line += ["--cuda-gpu-arch=sm_80", "-c", "src/a.cu", "-o", "a.o"]
        environment = os.environ | self.variables | {"GPUCC_CACHE": cache}
        run = subprocess.run(line, env=environment, capture_output=True, check=False)
        if run.returncode != 0:
            sys.exit(f"{line} failed: {run.stderr.decode()}")
        # ptxas -v also says how long it took.
        result = {"stdout": run.stdout, "stderr": re.sub(rb"Compile time = .*", b"", run.stderr)}
        for name in OUTPUTS:
            result[name] = Path(name).read_bytes() if Path(name).exists() else None
            Path(name).unlink(missing_ok=True)
        return result


def main():
    gpucc, seed, steps = sys.argv[1:]
    project = Project(random.Random(int(seed)))
    for step in range(int(steps)):
        edit = project.edit()
        project.write()
        cached = project.compile(gpucc, "1")
        uncached = project.compile(gpucc, "0")
        different = [name for name in cached if cached[name] != uncached[name]]
        if different:
            sys.exit(f"seed {seed}, step {step} ({edit}, {project.flags}): {different} differ")
    print(f"seed {seed}: no difference in {steps} steps")


if __name__ == "__main__":
    main()
