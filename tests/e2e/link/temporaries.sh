#!/usr/bin/env bash
# A link's messages and side files name the user's files, and no temporary.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
cu -fgpu-rdc -c def.cu
ar rc libdef.a def.o
for linker in bfd gold lld; do
  command -v ld.$linker >/dev/null || continue
  cu -fgpu-rdc use.cu libdef.a -fuse-ld=$linker -Wl,--dependency-file,app.d,-Map=app.map -o app
  has app.d libdef.a
  prerequisites app.d | xargs ls >/dev/null
  lacks app.d "$TMPDIR"
  lacks app.map "$TMPDIR"
  has app.map 'use\.cu'
done

# The trial link writes nothing of its own.
mkdir maps
cu -fgpu-rdc use.cu libdef.a -Wl,-Map=maps -o app
equal "$(files maps)" app.map
lacks maps/app.map "$TMPDIR"

no cu -fgpu-rdc use.cu 2>err
has err "Undefined reference to '_Z5twicei' in 'use.cu'.*sm_80"
refuses 'no target in common' gpucc --cuda-gpu-arch=sm_87 -fgpu-rdc use.cu def.o
has err "'use.cu' has sm_87"
echo 'void missing(); int main() { missing(); }' >host.cu
no cu host.cu 2>err
has err 'host\.cu: in function'
lacks err "$TMPDIR"
