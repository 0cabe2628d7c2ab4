#!/usr/bin/env bash
# A full hit starts no process, and restores the object, depfile, side files and warnings.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

touch h.h
printf '#include "h.h"\n__global__ void k() { int unused; }\nbool f(int a, unsigned b) { return a < b; }\n' >a.cu
line=(--cuda-gpu-arch=sm_80 -Wall -MD -MP -g -gsplit-dwarf --coverage -fstack-usage -c a.cu -o a.o)
files=(a.o a.d a.dwo a.gcno a.su warnings)
GPUCC_CACHE=0 gpucc "${line[@]}" 2>warnings
has warnings 'never referenced'
has warnings 'sign-compare'
mkdir uncached
mv "${files[@]}" uncached

gpucc "${line[@]}" 2>warnings
rm "${files[@]}"
strace -f -o calls -e trace=execve,fork,vfork,clone,clone3 "$GPUCC" "${line[@]}" 2>warnings
equal "$(grep -cE 'execve|fork|clone' calls)" 1
for file in "${files[@]}"; do cmp "$file" "uncached/$file"; done
no_temporaries

# A new time stamp alone is no change.
touch a.cu h.h
gpucc "${line[@]}" --gpucc-explain=1 2>why
was_hit
