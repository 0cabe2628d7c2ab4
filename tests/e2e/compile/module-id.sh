#!/usr/bin/env bash
# Objects that can meet in a link never share a module id, or their anonymous namespaces would
# merge.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >s.cu <<'END'
#include <cstdio>
#include "value.h"
namespace { struct Local { int get() { return VALUE; } }; __global__ void k() {} }
template <class T> int get() { return T().get(); }
static int printed = std::printf("%d\n", get<Local>());
END
for n in 1 2 3 4; do
  mkdir $n
  echo "#define VALUE $n" >$n/value.h
done

# The same words, run in two folders, on one source and then on two of one name.
for n in 1 2; do (cd $n && cu -ffile-prefix-map="$PWD"=. -I. -c ../s.cu -o s.o); done
for n in 3 4; do (cd $n && cp ../s.cu . && cu -ffile-prefix-map="$PWD"=. -c s.cu); done
gpucc m.cc [1-4]/s.o -o app
equal "$(./app | sort | xargs)" "1 2 3 4"

# Two projects that each set base-dir, and each have a util.cu.
for n in 1 2; do
  cat >$n/util.cu <<END
#include <cstdio>
#include <functional>
namespace { struct Op { int operator()() const { return $n; } }; }
void api$n() { std::printf("%d\n", std::function<int()>(Op())()); }
END
  (cd $n && cu --gpucc-base-dir="$PWD" -c util.cu)
done
echo 'void api1(), api2(); int main() { api1(); api2(); }' >both.cc
gpucc both.cc [12]/util.o -o app
equal "$(./app | xargs)" "1 2"

# Only the output differs.
echo 'static __global__ void k() {} [[gnu::used]] static void* keep = (void*)k;' >twin.cu
cu -fgpu-rdc -c twin.cu -o one.o
cu -fgpu-rdc -c twin.cu -o two.o
quietly gpucc m.cc one.o two.o -o app
./app
equal "$(nm one.o two.o | grep RegisterLinkedBinary | sort -u | wc -l)" 2
