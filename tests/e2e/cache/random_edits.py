"""Edits a small project at random, and compares cached with uncached compiles after each edit.

usage: random_edits.py GPUCC cuda|host SEED STEPS
"""

import copy
import os
import random
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

TOP = Path.cwd()
FOLDERS = ["src", "one", "two", "env"]
HEADERS = ["a.h", "b.h", "sub/c.h", "maybe.h"]
COMMON_FLAGS = [
    "-O2",
    "-g",
    "-g3",
    "-Wall",
    "-DMACRO=1",
    "-DMACRO=2",
    "-DPASTED_NAME=4",
    "-fPIC",
    "-MMD",
    "-MD -MP",
    "-MD -MT target",
    "--coverage -frandom-seed=1",
    "-fdiagnostics-color=always",
    "-include forced.h",
    "@{top}/flags.rsp",
]
CUDA_FLAGS = [
    "-lineinfo",
    "-G",
    "-fgpu-rdc",
    "--use_fast_math",
    "-std=c++20",
    "-Xptxas=-v",
    "--cuda-gpu-arch=sm_86",
    "--cuda-include-ptx=all",
]
HOST_FLAGS = [
    "-S",
    "-g -gsplit-dwarf",
    "-fstack-usage",
    "-flto -frandom-seed=2",
    "-Wp,-DMACRO=3",
    "-Wunused-macros",
    "-Wundef",
    "-g -ffile-prefix-map={top}=/src",
    "-isystem {top}/two",
]
VARIABLES = {
    "CPATH": ["{top}/env", "{top}/one"],
    "NVCC_APPEND_FLAGS": ["-DEXTRA=3"],
    "SOURCE_DATE_EPOCH": ["86400", "200000"],
    "LC_ALL": ["C.UTF-8"],
    "GCC_COLORS": ["warning=01;32"],
    "GPUCC_BASE_DIR": ["{top}", str(TOP)],
}
PLACES = {
    "checkout": ["left", "right"],
    "folder": [".", "build", "other-build"],
    "output": ["a", "a", "b"],
    "absolute": [False, True],
}
HOST_COMPILERS = ["gcc", "g++", "clang", "clang++"]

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
#define PASTE(a, b) a##b
#if PASTE(PASTED_, NAME)
int has_pasted;
#endif
{extra}
{gap}#ifdef __CUDACC__
template <class T> __global__ void fill(T* p) {{ T value = {kernel}; *p = value; }}
{linkage} void launch(int n) {{ {launch} }}
namespace {{ __global__ void k(float* p) {{ *p = p[1] / {kernel} + A + B + MACRO + EXTRA; }} }}
{linkage} void* kernel() {{ return (void*)k; }}
#endif
{linkage} int host(void) {{ return {host} + A + B + C + MACRO; }}
{warning} // {comment}
"""
PARTS = {
    "blank": ["", "\n"],
    "gap": ["", "\n" * 3, "/*" + "\n" * 20 + "*/\n"],
    "launch": ["", "fill<<<1, 1>>>(&n);", "fill<<<n, 2>>>(&n);", "fill<<<1, 1>>>((float*)0);"],
    "kernel": [3, 5, 7],
    "host": [3, 5, 7],
    "comment": [3, 5, 7],
    "linkage": ["", "__attribute__((used)) static"],
    "warning": ["", "int f(int a, unsigned b) { return a < b; }", "void g(void) { int unused; }"],
    "extra": [
        "",
        "const char* file = __FILE__;",
        "const char* day = __DATE__;",
        "int line(void) { return __builtin_LINE(); }",
        "#if COMMIT\n#endif",
    ],
}


class Project:
    """Values come from small sets and edits are often undone, so that states recur."""

    def __init__(self, kind, rng):
        self.kind = kind
        self.rng = rng
        files = {"flags.rsp": "-UMACRO", "last/forced.h": "extern int forced;\n"}
        self.state = {
            "parts": {name: choices[0] for name, choices in PARTS.items()},
            "place": {name: choices[0] for name, choices in PLACES.items()},
            "files": files | {f"last/{name}": self.header(name) for name in HEADERS[:3]},
            "includes": ["-I{top}/one", "-I{top}/two"],
            "flags": [],
            "variables": {},
            "commit": 0,
            "compiler": "gcc",
        }
        self.source = "src/a.cu" if kind == "cuda" else "src/a.c"
        self.history = []
        self.on_disk = {checkout: {} for checkout in PLACES["checkout"]}

    def header(self, name):
        value = self.rng.randint(1, 3)
        side = self.rng.choice(["ifdef", "ifndef"])
        macro = Path(name).stem.upper()
        return f"#define {macro} {value}\n#{side} __CUDA_ARCH__\nextern int {macro}_;\n#endif\n"

    def edit(self):
        if self.history and self.rng.random() < 0.35:
            self.state = copy.deepcopy(self.rng.choice(self.history[-6:]))
            return "go back"
        self.history.append(copy.deepcopy(self.state))
        edits = [self.edit_source, self.edit_header, self.shadow, self.shadow, self.reorder]
        edits += [self.change_flags, self.change_variable, self.move, self.commit]
        edits += [self.change_compiler] if self.kind == "host" else [self.edit_source] * 5
        edit = self.rng.choice(edits)
        edit()
        return edit.__name__

    def edit_source(self):
        part = self.rng.choice(list(PARTS))
        self.state["parts"][part] = self.rng.choice(PARTS[part])

    def edit_header(self):
        path = self.rng.choice(sorted(self.state["files"]))
        flag = self.rng.choice(["-UMACRO", "-fno-common", "-O1"])
        self.state["files"][path] = flag if path == "flags.rsp" else self.header(path)

    def shadow(self):
        path = f"{self.rng.choice(FOLDERS)}/{self.rng.choice(HEADERS)}"
        if self.state["files"].pop(path, None) is None:
            self.state["files"][path] = self.header(path)

    def reorder(self):
        options = ["-I{top}/one", "-I{top}/two", "-iquote{top}/env"]
        self.state["includes"] = self.rng.sample(options, self.rng.randint(1, 3))

    def change_flags(self):
        flags = COMMON_FLAGS + (CUDA_FLAGS if self.kind == "cuda" else HOST_FLAGS)
        self.state["flags"] = self.rng.sample(flags, self.rng.randint(0, 3))

    def change_variable(self):
        name = self.rng.choice(list(VARIABLES))
        if self.state["variables"].pop(name, None) is None:
            self.state["variables"][name] = self.rng.choice(VARIABLES[name])

    def move(self):
        name = self.rng.choice(list(PLACES))
        self.state["place"][name] = self.rng.choice(PLACES[name])

    def commit(self):
        self.state["commit"] += 1

    def change_compiler(self):
        self.state["compiler"] = self.rng.choice(HOST_COMPILERS)

    def write(self):
        checkout = self.state["place"]["checkout"]
        on_disk = self.on_disk[checkout]
        wanted = self.state["files"] | {self.source: SOURCE.format(**self.state["parts"])}
        for path in on_disk.keys() - wanted.keys():
            (TOP / checkout / path).unlink()
        for folder in FOLDERS:
            if not any(path.startswith(f"{folder}/") for path in wanted):
                shutil.rmtree(TOP / checkout / folder, ignore_errors=True)
        for path, text in wanted.items():
            if on_disk.get(path) != text:
                file = TOP / checkout / path
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text)
                os.utime(file, (0, 0))  # The modification time tells nothing.
        self.on_disk[checkout] = wanted

    def compile(self, gpucc, cache):
        state = self.state
        place = state["place"]
        checkout = TOP / place["checkout"]
        folder = checkout / place["folder"]
        folder.mkdir(exist_ok=True)
        top = checkout if place["absolute"] else os.path.relpath(checkout, folder)
        words = ["--cuda-gpu-arch=sm_80" if self.kind == "cuda" else state["compiler"]]
        words += [*state["includes"], "-idirafter {top}/last", *state["flags"]]
        words += [f"-DCOMMIT={state['commit']} -c {{top}}/{self.source} -o {place['output']}.o"]
        line = [gpucc, *(word.format(top=top) for word in " ".join(words).split())]
        environment = os.environ | {"GPUCC_CACHE": cache}
        environment |= {
            name: text.format(top=checkout) for name, text in state["variables"].items()
        }
        run = subprocess.run(line, cwd=folder, env=environment, capture_output=True, check=False)
        if run.returncode != 0:
            sys.exit(f"{line} failed: {run.stderr.decode()}")
        # ptxas -v also says how long it took.
        result = {"stdout": run.stdout, "stderr": re.sub(rb"Compile time = .*", b"", run.stderr)}
        for path in folder.glob("[ab].*"):
            result[path.name] = path.read_bytes()
            path.unlink()
        return result


def main():
    gpucc, kind, seed, steps = sys.argv[1:]
    project = Project(kind, random.Random(int(seed)))
    for step in range(int(steps)):
        edit = project.edit()
        project.write()
        day = None
        while day != time.localtime().tm_yday:  # At midnight, __DATE__ changes between the two.
            day = time.localtime().tm_yday
            uncached = project.compile(gpucc, "0")
            cached = project.compile(gpucc, "1")
        different = [name for name in cached | uncached if cached.get(name) != uncached.get(name)]
        if different:
            sys.exit(f"seed {seed}, step {step} ({edit}): {different} differ in {project.state}")
    print(f"seed {seed}: no difference in {steps} {kind} steps")


if __name__ == "__main__":
    main()
