#!/usr/bin/env bash
# A signal stops every descendant, leaves no output or temporary, and is the cause of gpucc's own
# death.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_program ps
# A host compiler that, at the chosen step, writes half an output and waits for a child.
write_script stalling-gcc <<'END'
[[ " $* " == *$STALL_AT* ]] || exec gcc "$@"
while (($#)) && [[ $1 != -o ]]; do shift; done
echo partial >"$2"
sleep 120 &
echo "$$ $!" >"$PIDS.new" && mv "$PIDS.new" "$PIDS"
wait
END
export GPUCC_HOST_COMPILER=$PWD/stalling-gcc PIDS=$PWD/pids
is_gone() { [[ $(ps -o stat= -p "$1" || true) != [^Z]* ]]; }
mkdir out

# usage: interrupt SIGNAL STEP ARGUMENT...
interrupt() {
  rm -f pids
  STALL_AT=$2 env --default-signal "$GPUCC" --cuda-gpu-arch=sm_80 "${@:3}" -o out/a &
  local driver=$! pid
  eventually test -e pids
  kill -"$1" $driver
  exits $((128 + $(kill -l "$1"))) wait $driver
  for pid in $(<pids); do eventually is_gone "$pid"; done
  equal "$(files out)" ""
  no_temporaries
}
interrupt INT -D__CUDA_ARCH__= -c k.cu
interrupt TERM c++-cpp-output --coverage -c k.cu
interrupt HUP -D__CUDA_ARCH__= --time=times.csv -c k.cu
interrupt TERM -lstdc++ k.cu m.cc
