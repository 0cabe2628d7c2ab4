#!/usr/bin/env bash
# As nvcc, gpucc runs the host compiler that nvcc would, and a change of it gives no stale hit.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "$0")/../lib/toolkit.sh"

export GPUCC_STRICT=1
echo '__global__ void PICKED() {}' >a.cu
# usage: marking FILE NAME    a host compiler that defines PICKED
marking() { write_script "$1" <<<"exec $(command -v g++) -DPICKED=$2 \"\$@\""; }
# usage: picks NAME NVCC OPTION...
picks() {
  gpucc "${@:2}" -ptx a.cu
  has a.ptx "entry _Z[0-9]+$1v"
}

marking cc/g++ named
marking cc/gcc sibling
picks named "$real_bin/nvcc" -ccbin "$PWD/cc/g++"
picks sibling "$real_bin/nvcc" -ccbin "$PWD/cc"
NVCC_CCBIN=$PWD/cc/g++ picks named "$real_bin/nvcc"
PATH=$PWD/cc:$PATH picks sibling "$real_bin/nvcc"

# shellcheck disable=SC2016
marking cc/wrapper '$CHOICE'
CHOICE=one picks one "$real_bin/nvcc" -ccbin "$PWD/cc/wrapper"
CHOICE=two picks two "$real_bin/nvcc" -ccbin "$PWD/cc/wrapper"

write_script script/nvcc <<<"exec '$real_bin/nvcc' -ccbin '$PWD/cc/g++' \"\$@\""
picks named "$PWD/script/nvcc"

# nvcc's profile puts its own folder first on PATH.
install_toolkit "$PWD"/tk/{bin,nvvm,include,lib}
marking tk/bin/gcc beside
picks beside "$PWD/tk/bin/nvcc"

# A script takes nvcc's place, and launches the renamed one through gpucc.
mv tk/bin/nvcc{,.real}
write_script tk/bin/nvcc <<<"exec '$GPUCC' '$PWD/tk/bin/nvcc.real' \"\$@\""
rm a.ptx
quietly tk/bin/nvcc -ptx a.cu
has a.ptx beside

# In a tree of links to separate packages, nvcc goes by the link's folder.
mkdir package
mv tk/bin/nvcc.real package/nvcc
ln -sf "$PWD/package/nvcc" tk/bin/nvcc
picks beside "$PWD/tk/bin/nvcc"
