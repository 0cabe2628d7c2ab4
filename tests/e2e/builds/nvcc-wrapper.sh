#!/usr/bin/env bash
# nvcc_wrapper's options and variables, through a link of that name and under gpucc's own.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

ln -s "$GPUCC" nvcc_wrapper
cat >side.cpp <<'END'
#ifdef __CUDACC__
cuda VALUE
#else
host VALUE
#endif
END
side() { "$@" -E side.cpp | grep -E '^(cuda|host) ' | sort -u; }

equal "$(side ./nvcc_wrapper '-DVALUE=1\,2')" 'cuda 1,2'
equal "$(side ./nvcc_wrapper -x c++)" 'cuda VALUE'
equal "$(side gpucc -x c++ -arch=sm_80)" 'host VALUE'
equal "$(side gpucc -x c++ -arch=sm_80 -DKOKKOS_DEPENDENCE)" 'cuda VALUE'
equal "$(side gpucc -DKOKKOS_DEPENDENCE)" 'host VALUE'
equal "$(side gpucc '-x cuda' -arch=sm_80 -DKOKKOS_DEPENDENCE)" 'cuda VALUE'

# An option's value is not taken for an input.
./nvcc_wrapper --show -c m.cc -Werror cross-execution-space-call -t 4 >shown
has shown 'cicc .*h_hd_illegal_call'
./nvcc_wrapper --show -c m.cc -time times.csv >shown
has shown 'nvcc .*--time[= ]times.csv'

write_script other/g++ <<<'echo other compiler "$@"'
echo 'int twice(int n) { return 2 * n; }' >twice.cc
gpucc -c twice.cc m.cc
for driver in ./nvcc_wrapper gpu++; do
  equal "$(side $driver --host-only -arch=sm_80 -extended-lambda)" 'host VALUE'
  equal "$($driver --host-version)" "$(g++ --version)"
  equal "$($driver --host-version -ccbin other/g++)" 'other compiler --version'
  equal "$(NVCC_WRAPPER_DEFAULT_COMPILER=other/g++ $driver --host-version)" 'other compiler --version'
  CUDA_ROOT=missing refuses 'comes from CUDA_ROOT' $driver -c k.cu

  mkdir -p elsewhere
  NVCC_WRAPPER_TMPDIR=$PWD/elsewhere $driver --show -arch=sm_80 -c k.cu >shown 2>err
  has shown "cicc .*$PWD/elsewhere/"
  equal "$(cat err)" ""
  test ! -e k.o
  refuses missing.cu $driver --show -c missing.cu
  NVCC_WRAPPER_SHOW_COMMANDS_BEING_RUN=1 $driver --host-only -c m.cc 2>err
  has err 'g\+\+ .*m.cc'

  no $driver twice.o m.o twice.o 2>err
  quietly $driver --remove-duplicate-link-files twice.o m.o twice.o
done
CUDA_ROOT=$(toolkit_bin)/.. CUDA_HOME=missing ./nvcc_wrapper --show -c k.cu >shown

./nvcc_wrapper --show -std=c++17 -std=c++98 -pedantic -ansi -O -Werror=reorder,shadow -c m.cc >shown
has shown 'cicc --c\+\+17 .*out_of_order_ctor_init'
has shown ' -O2 .*-Werror=shadow'
lacks shown 'pedantic|-ansi'

printf '#define NAME "a"\n#pragma ident NAME\n' >ident.cc
./nvcc_wrapper --replace-pragma-ident -arch=sm_80 -c ident.cc -Xcompiler -o named.o 2>err
test -s named.o
no_temporaries
