#!/usr/bin/env bash
# A response file that includes itself, or cannot be read, gives one error.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo '-O2 @self.rsp' >self.rsp
refuses "'self.rsp' includes itself" gpucc @self.rsp -c k.cu
has err '^hint: '

echo @b.rsp >a.rsp
echo @link.rsp >b.rsp
ln -s a.rsp link.rsp
refuses 'includes itself' gpucc @a.rsp -c m.cc
has err 'a.rsp -> b.rsp -> link.rsp'

mkdir folder
refuses "'folder'" gpucc @folder -c m.cc
