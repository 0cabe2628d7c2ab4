#!/usr/bin/env bash
# Host sources find the toolkit's headers, last, in folders that -v lists as depfiles spell them.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

gpucc -E -xc++ - -v </dev/null 2>&1 >/dev/null |
  sed -n '/^#include <...>/,/^End of search list/s/^ //p' >folders
printf '#include <cuda_runtime.h>\n#include <cuda/std/version>\n' >a.cc
gpucc -M a.cc >host.d
cu -M k.cu >cuda.d
for depfile in host.d cuda.d; do
  prerequisites $depfile | grep ^/ >headers
  has headers /cuda_runtime.h
  no grep -vFf <(sed 's,$,/,' folders) headers
done

mkdir mine
echo 'my own header' >mine/cuda_runtime.h
gpucc -isystem mine -E a.cc >out
has out 'my own header'

like_gcc -nostdinc -E a.cc
