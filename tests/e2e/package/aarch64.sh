#!/usr/bin/env bash
# gpucc builds for aarch64, and under qemu drives this machine's compilers to the same objects as
# this machine's gpucc. The build is not optimised, and uses the distribution's libraries.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_slow
needs_installed aarch64-libraries
needs_program aarch64-linux-gnu-g++
needs_program qemu-aarch64
root=$dev_dir/aarch64-libraries
build=$repo_dir/build/aarch64
llvm=$(basename "$root"/usr/lib/llvm-*)

# The machine's llvm-config answers for the other processor's libraries, which have the same layout.
write_script "$build/llvm-config" <<END
/usr/lib/$llvm/bin/llvm-config "\$@" | sed 's,/usr/lib/llvm-,$root&,g'
END
# Most of the time of an unoptimised build goes into these headers, so they are precompiled.
flags=(-std=c++20 -O0 -isystem "$root/usr/lib/$llvm/include" -isystem "$root/usr/include")
if [[ ! -f $build/common.h.gch ]]; then
  {
    echo '#ifndef GPUCC_PRELOAD'
    printf '#include <%s>\n' bits/stdc++.h absl/status/statusor.h \
      llvm/ADT/{STLExtras,StringExtras,StringMap,DenseMap}.h llvm/Support/{FileSystem,JSON,MemoryBuffer}.h
    echo '#endif'
  } >"$build/common.h"
  aarch64-linux-gnu-g++ "${flags[@]}" -x c++-header "$build/common.h"
fi
cmake -S "$repo_dir" -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=Quick -DGPUCC_PROXY=OFF \
  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_PREFIX_PATH="$root/usr" \
  -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
  -DCMAKE_CXX_FLAGS_QUICK="${flags[*]} -include $build/common.h" -DGPUCC_LLVM_CONFIG="$build/llvm-config"
cmake --build "$build" --target gpucc
has <(readelf -h "$build/bin/gpucc") AArch64

# usage: emulated NAME ARGUMENT...
emulated() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$build/bin/$1" "${@:2}"; }

equal "$(emulated gpucc --help=markdown)" "$(gpucc --help=markdown)"

# A gcc-style line makes nvcc start gpucc again, which only a kernel that knows of qemu could do.
# Warm starts would load an aarch64 library into this machine's cicc.
line=(-gencode 'arch=compute_80,code=sm_80' -gencode 'arch=compute_90,code=sm_90' -c k.cu)
export GPUCC_WARM=0 GPUCC_EXPLAIN=1
GPUCC_CACHE=0 gpucc-nvcc "${line[@]}" -o native.o 2>why
emulated gpucc-nvcc "${line[@]}" 2>why
has why 'ran ptxas'
cmp k.o native.o
equal "$(sass_targets k.o)" "sm_80 sm_90"
rm k.o
emulated gpucc-nvcc "${line[@]}" 2>why
has why ': full hit$'
cmp k.o native.o
equal "$(emulated gpucc inspect k.o)" "$(gpucc inspect k.o)"

emulated gpu++ --gpucc-host-compiler=aarch64-linux-gnu-g++ m.cc -o app 2>why
qemu-aarch64 -L /usr/aarch64-linux-gnu app
