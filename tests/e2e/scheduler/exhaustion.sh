#!/usr/bin/env bash
# When processes or file descriptors run out, gpucc does less at once, or says what ran out.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

export GPUCC_CACHE=0
line=("--cuda-gpu-arch=sm_80,sm_90" -c k.cu)
gpucc "${line[@]}"
mv k.o expected.o

quietly prlimit --nofile=32 "$GPUCC" --gpucc-jobs=8 "${line[@]}"
cmp k.o expected.o
refuses 'Too many open files' prlimit --nofile=8 "$GPUCC" "${line[@]}"

# A limit on processes does not bind root, and counts all of a user's.
((EUID == 0)) || skip "the limit on processes needs root, to become an unused user"
chmod -R a+rwX "$test_dir"
cp "$GPUCC" gpucc
limited() {
  GPUCC_BUDGET_DIR=$TMPDIR setpriv --reuid=54329 --regid=54329 --clear-groups \
    prlimit --nproc="$1" ./gpucc "${line[@]}"
}
rm k.o
limited 1 2>err && fail "it compiled with no process to spare"
has err '^gpucc: error: .*Resource temporarily unavailable'
setpriv --reuid=54329 --regid=54329 --clear-groups "$(toolkit_bin)/nvcc" --version >/dev/null ||
  skip "other users cannot run this toolkit"
quietly limited 4
cmp k.o expected.o
