"""Holds `gpucc inspect` against cuobjdump, and against ptxas's messages if they are given.

usage: agrees.py GPUCC FILE [PTXAS_MESSAGES]
"""

import json
import re
import subprocess
import sys
from pathlib import Path

gpucc, file, *messages = sys.argv[1:]
kernels = json.loads(subprocess.check_output([gpucc, "inspect", "--json", file]))["kernels"]
assert kernels, "no kernels"

dumped = set()
usage = subprocess.check_output(["cuobjdump", "-res-usage", file], text=True)
for image in usage.split("arch = ")[1:]:
    for name, registers, stack, shared, rest in re.findall(
        r"Function (\S+):\n\s*REG:(\d+) STACK:(\w+) SHARED:(\d+)(.*)", image
    ):
        if "CONSTANT[0]" in rest:  # Only a kernel has parameters there.
            dumped.add((image.split()[0], name, int(registers), stack, int(shared)))
ours = {
    (
        k["target"],
        k["symbol"],
        k["registers"],
        str(k["stack_bytes"]).replace("None", "UNKNOWN"),
        k["shared_bytes"] + k["reserved_shared_bytes"],
    )
    for k in kernels
}
assert ours == dumped, (sorted(ours - dumped)[:3], sorted(dumped - ours)[:3])

for path in messages:
    said = {}
    for entry in Path(path).read_text().split("Compiling entry function ")[1:]:
        name, target = re.match(r"'(\S+)' for '(\S+)'", entry).groups()
        registers, rest = re.search(r"Used (\d+) registers(.*)", entry).groups()
        shared = re.search(r"(\d+) bytes smem", rest)
        said[target, name] = int(registers), int(shared[1]) if shared else 0
    ours = {(k["target"], k["symbol"]): (k["registers"], k["shared_bytes"]) for k in kernels}
    assert ours == said, [(key, ours.get(key), said[key]) for key in said][:9]
print(len(kernels), "kernels agree")
