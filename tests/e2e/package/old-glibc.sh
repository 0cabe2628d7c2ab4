#!/usr/bin/env bash
# On a system whose only C library is glibc 2.28, the packaged gpucc compiles and links CUDA, with
# cache hits and warm starts, and its proxy starts. The .deb holds the same files as the tarball.
# shellcheck source=tests/e2e/lib/package.sh
source "$(dirname "$0")/../lib/package.sh"

needs_installed conda-shell
make_packages
mkdir prefix
tar -xzf dist/gpucc-*-linux-"$(uname -m)".tar.gz -C prefix --strip-components=1
dpkg-deb --extract dist/gpucc_*.deb deb
diff -r --no-dereference prefix deb/usr
equal "$(dpkg-deb --field dist/gpucc_*.deb Depends)" 'g++ | clang, libc6 (>= 2.28)'

# Each library that is installed has its licence. gRPC's covers the three that are part of it.
for library in prefix/lib/gpucc/*; do
  name=$(sed -E 's/^lib//; s/\.so.*//; s/^absl_.*/abseil/; s/^(grpc.*|gpr|upb|address_sorting)$/grpc/
    s/^(ssl|crypto)$/openssl/; s/^cares$/c-ares/; s/^z$/zlib/; s/^(gcc|stdc\+\+).*/lib\1/' <<<"${library##*/}")
  [[ -n $(files "prefix/share/doc/gpucc/licenses/$name") ]] || fail "no licence for $library"
done
has prefix/share/doc/gpucc/licenses/README '^llvm +llvmdev-'

# The system is conda-forge's sysroot, with its gcc and bash, and the machine's toolkit.
triple=$(uname -m)-conda-linux-gnu
sysroot=$dev_dir/package/$triple/sysroot
mkdir bin lib
ln -s "$dev_dir"/package/lib/{libgcc_s.so.1,libstdc++.so.6} lib # For nvcc.
for name in gcc g++; do ln -s "$dev_dir/package/bin/$triple-$name" bin/$name; done
write_script old <<END
exec bwrap --ro-bind '$sysroot/lib64' /lib64 --symlink lib64 /lib --symlink /lib64 /usr/lib64 \\
  --dev /dev --bind /proc /proc --tmpfs /tmp --symlink '$dev_dir/conda-shell/bin/bash' /bin/sh \\
  --ro-bind '$dev_dir' '$dev_dir' --ro-bind '$machine_toolkit' '$machine_toolkit' \\
  --bind '$test_dir' '$test_dir' --setenv LD_LIBRARY_PATH '$PWD/lib' \\
  --setenv PATH '$PWD/prefix/bin:$PWD/bin:$machine_toolkit/bin' "\$@"
END
has <(./old /lib64/libc.so.6) 'release version 2\.28'

# A paused process serves only those who see the same mounts, so one shell makes all the compiles.
for n in 1 2 3; do write_source $n $n.cu; done
./old /bin/sh -e <<'END' || fail "$(tail why.*)"
export GPUCC_ARCHS=sm_80
for n in 1 2 3; do gpucc --gpucc-explain=1 -c $n.cu 2>why.$n; done
gpucc --gpucc-explain=1 -c 3.cu -o again.o 2>why.again
gpucc --gpucc-cache=0 -c 3.cu -o uncached.o
gpu++ 1.o 2.o 3.o m.cc -o app
./app
gpucc-nvcc -arch=sm_80 -c k.cu
gpucc cache stop
END
mv why.3 why
was_warm cudafe++ cicc
mv why.again why
was_hit
cmp 3.o uncached.o
has_kernel app own3
has_kernel k.o k

refuses 'only gpucc itself runs gpucc-proxy' \
  ./old --unsetenv LD_LIBRARY_PATH --setenv LD_BIND_NOW 1 gpucc-proxy </dev/null 3</dev/null
