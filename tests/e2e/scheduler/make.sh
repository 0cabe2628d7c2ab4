#!/usr/bin/env bash
# Under make, gpucc takes the jobserver's tokens and gives all of them back.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

for n in 1 2; do cp k.cu s$n.cu; done
cat >Makefile <<'MAKE'
all: s1.o s2.o
%.o: %.cu
	$(PLUS)$(GPUCC) --cuda-gpu-arch=sm_75,sm_80,sm_90,sm_100 -c $< -o $@
MAKE
export GPUCC_CACHE=0

GPUCC_TRACE=three/ make -j3 PLUS=+ 2>err
equal "$(most_at_once three)" 3
lacks err 'token'

# Older makes close the pipe for a recipe that is not marked recursive.
rm ./*.o
GPUCC_TRACE=closed/ make -j2
(($(most_at_once closed) <= 2))

# A named pipe, as from make 4.4. The last --jobserver-auth counts.
mkfifo pool
exec 7<>pool
tokens_left() {
  printf . >&7
  read -r -d . -u 7 tokens
  fold -w1 <<<"$tokens" | sort | xargs
}
export MAKEFLAGS="-j4 --jobserver-auth=98,99 --jobserver-auth=fifo:$PWD/pool"
printf abc >&7
GPUCC_TRACE=fifo/ gpucc --cuda-gpu-arch=sm_75,sm_80,sm_90,sm_100 -c k.cu
equal "$(most_at_once fifo)" 4
equal "$(tokens_left)" "a b c"

# Also after a failure and after a signal.
printf abc >&7
echo 'broken' >bad.cu
no cu --cuda-gpu-arch=sm_90 -c bad.cu 2>err
printf '#!/bin/sh\ncase "$*" in *k.cu*) touch started; exec sleep 60 ;; esac\nexec g++ "$@"\n' >slow
chmod +x slow
"$GPUCC" -ccbin "$PWD/slow" --cuda-gpu-arch=sm_80,sm_90 -c k.cu &
until [[ -e started ]]; do sleep 0.05; done
kill -TERM $!
no wait $!
equal "$(tokens_left)" "a b c"
