#!/usr/bin/env bash
# Options that change the language or the ABI hold for host and device code alike.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >a.cu <<'END'
static_assert(char(-1) > 0 && __cplusplus == 201402L, "");
#if defined __STRICT_ANSI__ || defined __cpp_exceptions || defined __cpp_rtti
#error a dialect option was lost
#endif
__global__ void k(int* p, char* c) { typeof(*p) n = *c; *p = n; }
END
quietly cu -funsigned-char -std=gnu++14 -fno-exceptions -fno-rtti \
  --cuda-include-ptx=sm_80 -c a.cu
cuobjdump -ptx a.o >ptx
has ptx 'ld\.global\.u8'

cat >b.cu <<'END'
static_assert(__cplusplus == 202002L);
#ifndef __STRICT_ANSI__
#error -std=c++2a has GNU extensions
#endif
END
quietly cu -std=c++2a --ptx b.cu
