#!/usr/bin/env bash
# gpucc picks languages as gcc does and gpu++ as g++ does, with -x, stdin and precompiled headers.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

printf '#ifdef __cplusplus\nis_cxx\n#else\nis_c\n#endif\n' | tee a.c a.cc >a.txt
like_gcc -E -P a.c a.cc -x c a.cc a.txt -x c++ a.c -x none a.c
like g++ gpu++ -E -P a.c a.cc -x c a.cc
equal "$(gpucc -x c++ -E -P - <a.txt)" is_cxx
equal "$(gpu++ -E -P a.c)" is_cxx

# An -x that is still in force at the end must not apply to the libraries that gpucc adds.
quietly gpucc -x c++ - -o app <<<'int main() { delete new int; }'
./app

echo 'inline int zero() { return 0; }' >pre.hpp
quietly gpucc pre.hpp
quietly gpucc -x c++-header pre.hpp -o other.gch
test -s other.gch
test ! -e a.out
printf '#include "pre.hpp"\n' >user.cc
gpucc -H -Winvalid-pch -c user.cc 2>err
has err '^! pre.hpp.gch'
