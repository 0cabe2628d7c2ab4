#!/usr/bin/env bash
# Paused processes hold nothing of the build, and end when they are told to, when they are idle, and
# when the cache goes. None is left with the cache off or under Bazel.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

# The pipe's reader would wait for ever if a paused process had kept it.
write_source 1
exec {extra}>held
cu -c a.cu 2>&1 | timeout 120 cat
exec {extra}>&-
equal "$(paused | wc -l)" 2
for pid in $(paused); do
  equal "$(readlink "/proc/$pid/cwd")" /
  equal "$(ps -o tty= -p "$pid" | xargs)" "?"
  [[ $(ps -o sid= -p "$pid") != "$(ps -o sid= -p $$)" ]]
  readlink "/proc/$pid/fd"/* >descriptors
  no grep -vE '^(/memfd:|socket:)' descriptors
done
equal "$(stat -c %a "$GPUCC_CACHE_DIR"/warm/paused-*)" 700
gpucc cache stop
eventually no_front_ends

write_source 2
compile --gpucc-warm-idle=2
eventually no_front_ends

for way in "gpucc cache clear" "rm -r $GPUCC_CACHE_DIR"; do
  write_source $((++edits + 2))
  compile
  no no_front_ends
  $way
  eventually no_front_ends
done

write_source 5
compile --gpucc-cache=0
compile --gpucc-warm=0
lacks why ' started '
write_source 6
env PWD=/proc/self/cwd "$GPUCC" --cuda-gpu-arch=sm_80 --gpucc-explain=1 -c a.cu 2>why
was_cold cicc sandbox
no_front_ends
