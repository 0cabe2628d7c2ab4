#!/usr/bin/env bash
# Odd names, standard input, and options that need the real output or the real fat binary.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"

# shellcheck disable=SC2016 # The name must stay text.
name='a, "b" $(touch oops)'
cp k.cu "$name.cu"
cu -c "$name.cu" --coverage -fsanitize=address -flto 2>err
has err 'without -flto'
equal "$(sass_targets "$name.o")" sm_80
test -s "$name.gcno"
no test -e oops

cu -x cuda - -c -o piped.o <k.cu
equal "$(sass_targets piped.o)" sm_80

cu -c k.cu -save-temps
equal "$(sass_targets k.o)" sm_80

cu -x cuda m.cc -o no-kernels
./no-kernels
