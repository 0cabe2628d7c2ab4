#!/usr/bin/env bash
# A plain C link gets the libraries that gcc gives it and no more, from sources as from objects, so a
# configure script learns the truth about -lm. C that calls the CUDA runtime links too.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

echo 'double sin(double); int main(int n, char** v) { return (int)sin(n); }' >math.c
gcc -c math.c
no gpucc math.c 2>err
no gpucc math.o 2>err
gpucc math.o -lm
gpucc --gpucc-explain=1 math.o -lm 2>why
lacks why 'stdc\+\+|cudart'

cp math.c math.cc
sed -i 's/^double/extern "C" double/' math.cc
g++ -c math.cc
gpucc math.o

printf '#include <cuda_runtime_api.h>\nint main(void) { int v; return cudaRuntimeGetVersion(&v); }\n' >cuda.c
gpucc cuda.c
./a.out
gpucc -c cuda.c
gpucc cuda.o
./a.out

# Neither a linker option's value nor a C archive counts as C++.
ar rc libmath.a math.o
no gpucc libmath.a -Wl,-z,relro 2>err
gpucc --gpucc-explain=1 -shared -fPIC math.c 2>why
lacks why 'stdc\+\+|cudart'
gpucc cuda.o -Wl,--exclude-libs,libcudart_static.a
