#!/usr/bin/env bash
# A source that preprocesses to 100 MB compiles, and is cached.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_slow
python3 -c 'print(("static_assert(true, \"" + "x" * 976 + "\");\n") * 100_000)' | cat - k.cu >a.cu
cu -c a.cu
has_kernel a.o k
cu --gpucc-explain=1 -c a.cu -o a.o 2>why
has why 'full hit$'
no_temporaries
