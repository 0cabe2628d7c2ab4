#!/usr/bin/env bash
# When one step fails, those beside it are stopped rather than waited for.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_program ps
# The host pass stalls. The device pass fails once it has seen that.
write_script odd-gcc <<'END'
[[ " $* " == *" k.cu "* ]] || exec gcc "$@"
if [[ $* != *-D__CUDA_ARCH__=* ]]; then
  echo $$ >pid.new && mv pid.new pid
  sleep "${STALL:-120}"
  touch finished
fi
for _ in {1..600}; do [[ -e pid ]] || sleep 0.1; done
echo 'the device pass failed' >&2
if [[ -n ${CRASH:-} ]]; then kill -KILL $$; fi
exit 1
END
export GPUCC_HOST_COMPILER=./odd-gcc GPUCC_JOBS=2

exits 1 cu -c k.cu 2>err
equal "$(cat err)" 'the device pass failed'
[[ $(ps -o stat= -p "$(<pid)" || true) != [^Z]* ]]
test ! -e finished

rm pid
# A killed step runs again alone, so it waits for the other.
STALL=2 CRASH=1 no cu -c k.cu 2>err
has err 'gpucc: error: .*killed'
test ! -e k.o
no_temporaries
