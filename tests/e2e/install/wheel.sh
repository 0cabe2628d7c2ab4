#!/usr/bin/env bash
# pip installs from the wheel all that cmake --install gives, with native programs under all names.
# They find a toolkit in their own environment, even if that is not active.
# shellcheck source=tests/e2e/lib/install.sh
source "$(dirname "$0")/../lib/install.sh"

needs_installed package-tools
python=$dev_dir/package-tools/bin/python
ln -s "$build_dir/CMakeCache.txt" "$install_dir"
(cd "$repo_dir" && GPUCC_WHEEL_FROM=$install_dir "$python" -m hatchling build -t wheel -d "$test_dir")
venv="$test_dir/venv"
"$python" -m venv --without-pip "$venv"
"$python" -m pip --python "$venv/bin/python" install --quiet --no-index "$test_dir"/gpucc-*-py3-none-manylinux_2_*.whl
has "$(echo "$venv"/lib/python*/site-packages/gpucc-*/METADATA)" "^Requires-Dist: cuda-toolkit.*nvcc.*extra == 'cuda'"

env -u DESTDIR cmake --install "$install_dir" --strip --prefix "$PWD/prefix" >install.log
diff -r prefix/share "$venv/share"
equal "$(cd "$venv" && find share -type f -executable | sort)" "$(cd prefix && find share -type f -executable | sort)"
for program in prefix/bin/*; do
  if [[ ! -L $program ]]; then cmp "$program" "$venv/${program#prefix/}"; fi
done
for name in gpu++ gpucc-nvcc; do
  has <(readelf -h "$venv/bin/$name") EXEC
  equal "$(needed "$venv/bin/$name")" libc.so.6
done

root=$(echo "$venv"/lib/python*/site-packages)/nvidia/cu13
install_toolkit "$root/bin" "$root/nvvm" "$root/include" "$root/lib"
GPUCC=$venv/bin/gpucc bin_dir=$venv/bin
equal "$(toolkit_bin)" "$real_bin"
unset VIRTUAL_ENV CONDA_PREFIX
PATH=$(path_without_nvcc)
equal "$(toolkit_bin)" "$root/bin"
gpu++ --cuda-gpu-arch=sm_80 k.cu m.cc -o app
./app
has_kernel app k
like real_nvcc gpucc-nvcc --version
like g++ gpu++ -print-file-name=libstdc++.so

# gpucc does not take its other names, or links to them, for the compilers that it looks for.
mkdir links
ln -s "$venv/bin/gpucc-nvcc" links/nvcc
ln -s "$venv/bin/gpu++" links/g++
equal "$(PATH=$PWD/links:$PATH toolkit_bin)" "$root/bin"
PATH=$PWD/links:$PATH nvcc -arch=sm_80 -c k.cu
has_kernel k.o k
GPUCC_HOST_COMPILER=$venv/bin/gpu++ plan -c k.cu
lacks plan 'gpu\+\+'

# The Python of Debian has another name for the folder of its packages.
mv "${root%/nvidia/*}" "${root%/site-packages/*}/dist-packages"
root=${root/site-packages/dist-packages}
write_profile "$root/bin" "$root/nvvm" "$root/include" "$root/lib"
equal "$(toolkit_bin)" "$root/bin"

rm "$GPUCC"
refuses "cannot run '$GPUCC'" gpu++ --version
