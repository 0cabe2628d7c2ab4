"""Stands for nvcc or clang. Replays what the real one printed, or runs that and records it.

usage: tool.py NAME ARGUMENT...    with $PLAN_TEST set by golden.py
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path


def main():
    test = json.loads(os.environ["PLAN_TEST"])
    name, *arguments = sys.argv[1:]
    # The parts of paths that differ from run to run, by the placeholders that a recording has.
    words = " ".join([*arguments, os.environ["TMPDIR"]])
    values = {"@ROOT@": test["root"]}
    for placeholder, pattern in [
        ("@SCRATCH@", r"(?<=/tmp/)gpucc-\w{6}"),
        ("@ID@", r"_\w{20}_gpucc"),
    ]:
        if found := re.search(pattern, words):
            values[placeholder] = found[0]

    def hide(text):
        for placeholder, value in values.items():
            text = text.replace(value, placeholder)
        return text

    recording = Path(test["recording"])
    calls = json.loads(recording.read_text()) if recording.exists() else {}
    call = hide(" ".join([name, *arguments]))
    if test["real"]:
        for fake, real in test["real_folders"].items():
            arguments = [word.replace(fake, real) for word in arguments]
        run = subprocess.run([test["real"][name], *arguments], capture_output=True, text=True)
        texts = [run.stdout, run.stderr]
        for fake, real in test["real_folders"].items():
            texts = [text.replace(real, fake) for text in texts]
        out, err = (re.sub(r"tmpxft_\w{8}_", "tmpxft_00000001_", hide(text)) for text in texts)
        calls[call] = {"exit": run.returncode, "out": out.splitlines(), "err": err.splitlines()}
        recording.write_text(json.dumps(calls, indent=1) + "\n")
    if call not in calls:
        Path(test["root"], "not-recorded").write_text(call)
        sys.exit(1)
    for stream, lines in [(sys.stdout, calls[call]["out"]), (sys.stderr, calls[call]["err"])]:
        for line in lines:
            for placeholder, value in values.items():
                line = line.replace(placeholder, value)
            print(line, file=stream)
    sys.exit(calls[call]["exit"])


main()
