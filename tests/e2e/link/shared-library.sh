#!/usr/bin/env bash
# A shared library gets the shared runtime and a path to it, and its program shares that copy.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

unset LD_LIBRARY_PATH
echo 'void run() { k<<<1, 1>>>(nullptr); }' >>k.cu
quietly cu -shared -fPIC -Wl,-z,defs k.cu -o libk.so
has_kernel libk.so k
ldd libk.so >libraries
has libraries 'libcudart\.so\S* => /'

cat >main.cc <<'END'
#include <cuda_runtime.h>
void run();
int main(int argc, char**) { if (argc > 1) run(); return cudaGetErrorName(cudaSuccess) == nullptr; }
END
quietly gpucc main.cc -L. -lk -Wl,-rpath,"$PWD" -o app
./app
nm app >symbols
has symbols ' U cudaGetErrorName'

# Only the link shows whether a host source calls the runtime.
quietly gpucc -shared -fPIC main.cc -o libhost.so
ldd libhost.so >libraries
has libraries 'libcudart\.so\S* => /'
quietly gpucc -shared -fPIC m.cc -o libplain.so
readelf -d libplain.so >dynamic
lacks dynamic 'cudart|RPATH|RUNPATH'

quietly cu -shared -fPIC --cudart=static k.cu -o libstatic.so
needed libstatic.so >libraries
lacks libraries cudart
