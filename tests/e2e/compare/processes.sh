#!/usr/bin/env bash
# CPU time covers a process that outlives the compile, a terminal gets a progress bar, and an
# interrupt leaves nothing behind.
# shellcheck source=tests/e2e/lib/compare.sh
source "$(dirname "$0")/../lib/compare.sh"

entry ../k.cu "$odd_nvcc" -arch=compute_80 -ptx ../k.cu
# The orphan starts to work only once the compile has ended.
cat >orphan.py <<'END'
import os, sys, time
while os.path.exists(f"/proc/{sys.argv[1]}"):
    time.sleep(0.05)
while time.process_time() < 2:
    pass
END
nvcc_with "setsid python3 '$PWD/orphan.py' \$\$ >/dev/null 2>&1 & true"
compare 0 --json
equal "$(reported 'r["cpu_seconds"]["reference"] > 2')" True

nvcc_with true
python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$GPUCC" compare build </dev/null >terminal
has terminal '\[\.+\] 0/1 files'

nvcc_with "echo \$\$ >'$PWD/pid'; exec sleep 600"
"$GPUCC" compare build &
until [[ -s pid ]]; do sleep 0.1; done
kill $!
exits 143 wait $!
no kill -0 "$(<pid)" 2>/dev/null
no_temporaries
