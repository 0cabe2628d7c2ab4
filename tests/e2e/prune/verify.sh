#!/usr/bin/env bash
# Verify mode catches a wrong pruning, and names what differs. Here a header relies on a side effect
# of instantiation, which is why only vetted headers are pruned: in another folder it is safe.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/prune.sh
source "$repo_dir/tests/e2e/lib/prune.sh"

cat >trick.h <<'EOF'
struct Flag { friend constexpr int is_set(Flag); };
template <class T> struct Setter { friend constexpr int is_set(Flag) { return 1; } };
typedef char Unused[sizeof(Setter<int>)];
template <class T = Flag, int = is_set(T{})> constexpr int Read(int) { return 111; }
template <class T = Flag> constexpr int Read(long) { return 222; }
template <class T = Flag> constexpr int kValue = Read<T>(0);
EOF
printf '#include <trick.h>\n__global__ void victim(int* p) { *p = kValue<>; }\n' >device.cu
printf '#include <trick.h>\ntemplate <int> void g();\nvoid f() { g<kValue<>>(); }\n' >host.cu
verified --cuda-gpu-arch=sm_80 -isystem . -c device.cu
rm device.o

mv trick.h "$vetted_dir"
check() { gpucc --gpucc-prune=verify -isystem "$PWD/$vetted_dir" "$@"; }
refuses "pruning changes the result of compiling 'device.cu'" check --cuda-gpu-arch=sm_80 -c device.cu
has err "for sm_80, the code of 'victim\(int\*\)' differs"
no test -e device.o
refuses "for compute_80, the code of 'victim\(int\*\)' differs" check -arch=compute_80 -c device.cu
refuses "for the host, the symbol 'void g<111>\(\)' is missing" check --cuda-gpu-arch=sm_80 -c host.cu

# A difference in what the host compiler inlines is none.
cat >moody-gcc <<'EOF'
#!/bin/sh
case $* in */pruned/*) exec g++ "$@" -fno-inline ;; esac
exec g++ "$@"
EOF
chmod +x moody-gcc
printf 'inline int g(int x) { return x + 1; }\nint f(int x) { return g(x); }\n' >inlined.cu
verified --gpucc-host-compiler="$PWD/moody-gcc" --cuda-gpu-arch=sm_80 -O2 -c inlined.cu

# Nor is what only an unused static function calls.
printf 'void elsewhere();\nstatic void unused() { elsewhere(); }\n' >"$vetted_dir/static.h"
echo '#include <static.h>' >static.cu
verified -isystem "$PWD/$vetted_dir" --cuda-gpu-arch=sm_80 -O0 -c static.cu
