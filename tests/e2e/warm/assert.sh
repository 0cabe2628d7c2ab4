#!/usr/bin/env bash
# From glibc 2.39 on, assert() asks the compiler for its file and line. Sources that use it still
# share their headers, and their messages name the right place.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

mkdir system
cat >system/check.h <<'END'
#include <assert.h>
#define check(x) \
  ((x) ? void(0) : __assert_fail (#x, __builtin_FILE (), __builtin_LINE (), __ASSERT_FUNCTION))
END
cat >>common.h <<'END'
#include <check.h>
inline __host__ __device__ void in_header(int n) { check(n > 0); }
END
add_checks() {
  cat >>"$1" <<'END'
__global__ void on_device(int n) { check(n > 1); in_header(n); }
void on_host(int n) { check(n > 2); in_header(n); }
END
}

write_source 1 first.cu
cu -isystem system -c first.cu
write_source 2 second.cu
add_checks second.cu
cu -isystem system --gpucc-warm=verify --gpucc-explain=1 -c second.cu 2>why
was_warm cudafe++ cicc
has second.o 'second\.cu'

# With line information, only an assertion in the source itself rules out sharing.
cu -isystem system -lineinfo -c first.cu
write_source 3 third.cu
cu -isystem system -lineinfo --gpucc-warm=verify --gpucc-explain=1 -c third.cu 2>why
was_warm cudafe++ cicc

# Moved lines are compiled again only if an assertion is among them.
write_source 4
compile -isystem system
sed -i '1a // A comment.' a.cu
compile -isystem system
equal "$(steps_run)" ""
add_checks a.cu
compile -isystem system
sed -i '1a // Another.' a.cu
compile_right -isystem system
has why ': ran cicc'
