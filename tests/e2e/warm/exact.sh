#!/usr/bin/env bash
# Warm front ends and a precompiled header give the object of a cold run, under each kind of debug
# information, and for a source of another name.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

for options in "-O2 -Wall -Wextra" "-lineinfo -fgpu-rdc" "-g -G"; do
  read -ra words <<<"$options"
  for _ in 1 2; do
    write_source $((++edits))
    compile "${words[@]}"
  done
  edit_right "${words[@]}"
  was_warm cudafe++ cicc "host compile"
done

write_source 20 b.cu
for options in "-O2 -Wall -Wextra" "-lineinfo -fgpu-rdc"; do
  read -ra words <<<"$options"
  cu "${words[@]}" --gpucc-warm=verify --gpucc-explain=1 -c b.cu 2>why
  was_warm cudafe++ cicc "host compile"
  equal "$(count why 'checked against a cold run')" 3
done

# cudafe++ declares other templates for each number of captures.
for captures in a "a + b" 1 "a + b + c"; do
  write_source 30
  cat >>a.cu <<END
template <class F> __global__ void call(int* p, F f) { *p = f(); }
void both(int a, int b, int c) {
  call<<<1, 1>>>(0, [=] __device__() { return $captures; });
  call<<<1, 1>>>(0, [=] __host__ __device__() { return $captures; });
}
END
  compile --extended-lambda --gpucc-warm=verify
done
equal "$(sed -nE 's/.*host compile started warm, after ([0-9]+) kB.*/\1/p' why)" "$(
  write_source 31
  compile --extended-lambda
  sed -nE 's/.*host compile started warm, after ([0-9]+) kB.*/\1/p' why
)"
was_warm "host compile"

gpucc cache stats | tee stats
has stats '^warm starts +[1-9][0-9]$'
has stats '^headers precompiled +4$'
has stats '^  [1-9] because no precompiled header would pay'
no_temporaries
