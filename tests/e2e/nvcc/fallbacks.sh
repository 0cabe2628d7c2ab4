#!/usr/bin/env bash
# A compile that nvcc runs whole names the word that caused it, is counted, and fails under strict.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

counter() { gpucc cache stats | grep -F -- "$1" | grep -oE '\b[0-9]+\b' | sed -n 1p; }

gpucc-nvcc --gpucc-explain=1 -arch=sm_80 --time=t.csv -ptx k.cu 2>err
has err '^gpucc: k.cu: nvcc runs whole: --time=t.csv: it asks nvcc to time its own steps'
has t.csv cicc
cu --time=t.csv --ptx k.cu
gpucc-nvcc -arch=sm_80 --keep -ptx k.cu
equal "$(counter fallbacks) $(counter '--keep:')" "3 1"

export GPUCC_STRICT=1
rm k.ptx
refuses "nvcc would have to compile 'k.cu' whole" gpucc-nvcc --keep -ptx k.cu
has err 'note: --keep: '
refuses "nvcc would have to compile 'k.cu' whole" cu --time=t.csv --ptx k.cu
refuses strict gpucc-nvcc -Xcompiler -MD -c k.cu
has err 'note: -MD: '
no test -e k.ptx
# A line with no CUDA source has nothing to fall back from.
gpucc-nvcc m.cc -o app
gpucc-nvcc --version >/dev/null
use_future_nvcc
refuses strict cu -c k.cu
has err future-tool
equal "$(counter fallbacks)" 3
