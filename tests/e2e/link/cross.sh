#!/usr/bin/env bash
# A link for another processor gets no library of this machine.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_program clang
needs_program ld.lld
processor=aarch64
if [[ $(uname -m) == aarch64 ]]; then processor=x86_64; fi
mkdir lib
for name in c m gcc gcc_s; do ar rc "lib/lib$name.a"; done
echo 'int f() { return 1; }' >f.cc
line=(-fuse-ld=lld -nostartfiles -Llib -shared -fPIC)

for target in $processor-linux-gnu arm-linux-gnueabihf; do
  write_script cc <<<"exec clang --target=$target \"\$@\""
  ./cc -fPIC -c f.cc
  for input in f.cc f.o; do
    ./cc "${line[@]}" $input -o expected.so
    quietly gpucc --gpucc-host-compiler=./cc "${line[@]}" $input -o libf.so
    cmp expected.so libf.so
  done
done

# The toolkit's runtime is of no use to such a link.
echo 'void __cudaRegisterFatBinary(void); void g(void) { __cudaRegisterFatBinary(); }' >g.c
clang --target=$processor-linux-gnu -fPIC -c g.c
if ! compgen -G "$(toolkit_bin)/../targets/*/lib" | grep -v "$(uname -m)"; then
  refuses "'g.o' needs the CUDA runtime.*no libraries for the processor" \
    gpucc --gpucc-host-compiler=clang --target=$processor-linux-gnu "${line[@]}" g.o
fi
