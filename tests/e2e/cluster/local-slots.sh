#!/usr/bin/env bash
# With far more jobs than cores, what stays on this machine still takes turns.
# shellcheck source=tests/e2e/lib/cluster.sh
source "$(dirname "$0")/../lib/cluster.sh"

export GPUCC_REMOTE_EXECUTOR=grpc://127.0.0.1:1 GPUCC_REMOTE_CACHE=none
write_script counting/gcc <<'END'
if [[ " $* " == *" -c "[1-4].c* && " $* " != *" -### "* ]]; then
  mkdir running || touch overlapped
  sleep 0.2
  rmdir running
fi
exec gcc "$@"
END
cpu=$(taskset -cp $$ | grep -oE '[0-9]+$')
pids=()
for n in 1 2 3 4; do
  echo "int f$n;" >$n.c
  taskset -c "$cpu" "$GPUCC" counting/gcc -c $n.c &
  pids+=("$!")
done
wait "${pids[@]}"
has <(gpucc cache stats) '^host misses +4$'
test ! -e overlapped
