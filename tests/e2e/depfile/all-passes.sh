#!/usr/bin/env bash
# A depfile lists, once each, what any pass read: the host's and every target's.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

touch both.h host.h sm80.h sm90.h forced.h
cat >a.cu <<'END'
#include <stdio.h>
#include "both.h"
#ifndef __CUDA_ARCH__
#include "host.h"
#elif __CUDA_ARCH__ == 800
#include "sm80.h"
#else
#include "sm90.h"
#endif
END
options=("--cuda-gpu-arch=sm_80,sm_90" -include forced.h)
quietly gpucc "${options[@]}" -MD -MT out.o -MF a.d -c a.cu
prerequisites a.d >listed
equal "$(head -n 1 listed)" a.cu
equal "$(grep -v ^/ listed | sort | xargs)" "a.cu both.h forced.h host.h sm80.h sm90.h"
equal "$(sort listed | uniq -d)" ""
has listed /stdio.h
has listed /cuda_runtime.h
xargs ls <listed >/dev/null

gpucc "${options[@]}" -M -MT out.o a.cu >printed.d
cmp a.d printed.d

gpucc "${options[@]}" -MM a.cu >user.d
has user.d sm90.h
lacks user.d /stdio.h
