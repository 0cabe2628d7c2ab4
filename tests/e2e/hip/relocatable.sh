#!/usr/bin/env bash
# An ordinary link does HIP's device link, for the members that the program needs.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/hip.sh
source "$repo_dir/tests/e2e/lib/hip.sh"

write() { printf '#include <hip/hip_runtime.h>\n%s\n' "$2" >"$1.hip"; }
write used 'extern __device__ int twice(int); __global__ void used(int* p) { *p = twice(*p); }
void run() { used<<<1, 1>>>(nullptr); }'
write twice '__device__ int twice(int x) { return 2 * x; }'
echo 'void run(); void launch(float*); int main(int n, char**) { if (n > 1) CALL; }' >main.cc
gpucc --offload-arch=gfx906 -fgpu-rdc -c used.hip twice.hip
gpucc --offload-arch=gfx906,gfx1030 -fgpu-rdc -c k.hip
ar rc liball.a used.o twice.o k.o
ar rcT libthin.a used.o twice.o k.o

for linker in bfd gold lld; do
  for library in -lall -lthin; do
    gpucc main.cc -DCALL='launch(0)' -L. "$library" -fuse-ld="$linker" -o app
    equal "$(hip_kernels app)" "gfx1030: wave gfx906: wave"
  done
done
./app
gpucc main.cc -DCALL='launch(0)' -fuse-ld=gold -Wl,--start-lib used.o twice.o k.o -Wl,--end-lib -o app
equal "$(hip_kernels app)" "gfx1030: wave gfx906: wave"

# Only device code needs twice.o.
gpucc main.cc -DCALL='run()' liball.a -o app 2>err
[[ $(hip_kernels app) == "gfx906: used"* ]] || fail "$(hip_kernels app)"

gpucc main.cc -DCALL='run()' used.o twice.o k.o -o app 2>err
has err 'linking GPU code only for gfx906'
equal "$(hip_kernels app)" "gfx906: used wave"

# A tool that rewrites an object may drop the flag that marks its GPU sections.
python3 - <<'PYTHON'
import pathlib, struct
data = bytearray(pathlib.Path("k.o").read_bytes())
table, count = struct.unpack_from("<Q12xH", data, 40)
for index in range(count):
    data[table + 64 * index + 11] &= 0x7F
pathlib.Path("unmarked.o").write_bytes(data)
PYTHON
lacks <(readelf -SW unmarked.o) '__CLANG_OFFLOAD.* E '
gpucc main.cc -DCALL='launch(0)' unmarked.o -o app
equal "$(hip_kernels app)" "gfx1030: wave gfx906: wave"

no gpucc main.cc -DCALL='run()' used.o -o lost 2>err
has err twice

ld -r used.o twice.o -o merged.o
refuses "the kernels of 'merged.o' would be missing" gpucc main.cc -DCALL='run()' merged.o -o lost
no test -e lost

gpucc main.cc -DCALL='launch(0)' k.o -L. -lall liball.a -nodefaultlibs -lamdhip64 -lc -o app
equal "$(hip_kernels app)" "gfx1030: wave gfx906: wave"
