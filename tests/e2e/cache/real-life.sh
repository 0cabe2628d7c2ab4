#!/usr/bin/env bash
# A CUDA compile is reused after what real builds change without changing the code.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

cp k.cu a.cu
compile -DCOMMIT=1a2b
cp a.o first.o
compile -DCOMMIT=3c4d
was_hit
SOURCE_DATE_EPOCH=5 NO_COLOR=1 LC_ALL=C.UTF-8 PATH=$PATH:$PWD compile -DCOMMIT=3c4d
was_hit
mkdir empty
compile -Iempty
equal "$(steps_run)" ""
cmp a.o first.o

# Here only one target's pass meets the macro, by a name that it pastes together.
cat >a.cu <<'END'
#define PASTE(a, b) a##b
__global__ void k(int* p) {
#if __CUDA_ARCH__ == 860
  *p = PASTE(COM, MIT);
#endif
}
END
for value in 1 2; do GPUCC_ARCHS=sm_80,sm_86 compile -DCOMMIT=$value; done
has why 'ran cicc compute_86'

# A second build folder, where line information names the sources as seen from base-dir.
for folder in release other; do
  mkdir $folder
  (cd $folder && cu --gpucc-base-dir=.. --gpucc-explain=1 -lineinfo -c ../k.cu) 2>why
done
was_hit
(cd other && cu --gpucc-base-dir=.. --gpucc-cache=0 -lineinfo -c ../k.cu && cu --gpucc-base-dir=.. -lineinfo -ptx ../k.cu)
cmp {release,other}/k.o
has other/k.ptx '\.file.*"\./k\.cu"'

# The same for private kernels. Without relocatable code, the two objects can still meet in a link.
cat >private.cu <<'END'
#include <cstdio>
namespace { struct Local { int n = 0; }; __global__ void k() {} }
[[gnu::used]] static void* keep = (void*)k;
template <class T> int next() { static T counter; return ++counter.n; }
static int printed = std::printf("%d\n", next<Local>());
END
for option in -fgpu-rdc -fno-gpu-rdc; do
  for folder in release other; do
    (cd $folder && cu --gpucc-base-dir=.. --gpucc-explain=1 $option -c ../private.cu) 2>why
  done
  was_hit
done
cp other/{private,hit}.o
(cd other && cu --gpucc-base-dir=.. --gpucc-cache=0 -c ../private.cu)
cmp other/{hit,private}.o
gpucc m.cc {release,other}/private.o -o app
equal "$(./app | xargs)" "1 1"

# And for relocatable code with no strong symbol. Two such sources of one name still link.
for folder in release other; do
  echo 'template <class T> __global__ void t() {} template __global__ void t<int>();' >$folder/weak.cu
  (cd $folder && cu --gpucc-base-dir=.. -dc weak.cu)
done
gpucc m.cc {release,other}/weak.o -o app
cp other/weak.cu .
for folder in release other; do
  (cd $folder && cu --gpucc-base-dir=.. --gpucc-explain=1 -dc ../weak.cu) 2>why
done
was_hit

# pip's random folders.
top=$PWD
for folder in pip-aaaa/build pip-bbbb/build; do
  mkdir -p $folder
  cp k.cu $folder/../a.cu
  (cd $folder && cu --gpucc-base-dir="$top" --gpucc-explain=1 -c "$(realpath ../a.cu)" -o "$PWD/a.o") 2>why
done
was_hit

# The toolkit and gpucc are installed again, with the same bytes.
real=$(dirname "$(realpath "$(toolkit_bin)/nvcc")")/..
for _ in 1 2; do
  rm -rf kit
  mkdir -p kit/bin
  cp -aL "$real"/bin/{nvcc,nvcc.profile,cudafe++,ptxas,fatbinary,crt} "$GPUCC" kit/bin
  cp -aL "$real/nvvm" kit
  for part in include lib lib64 targets; do [[ ! -e $real/$part ]] || ln -s "$real/$part" kit; done
  sleep 0.03
  GPUCC=kit/bin/gpucc compile --cuda-path="$PWD/kit"
done
was_hit

# A warning is shown again, and does not make a kernel edit compile the host code.
for value in 1 2; do
  printf 'int f(int spare) { return 0; }\n__global__ void g(int* p) { *p = %s; }\n' $value >a.cu
  compile -Wunused-parameter
done
has why unused-parameter
has why 'reused host compile'
