#!/usr/bin/env bash
# Each source on a line gets its own rule, CUDA or not.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cp k.cu other.cu
cu -MM k.cu m.cc other.cu >out
equal "$(grep -oE '^\w+\.o: \S+' out | xargs)" "k.o: k.cu m.o: m.cc other.o: other.cu"

cu -MMD -c k.cu m.cc
equal "$(rule_targets k.d) $(rule_targets m.d)" "k.o m.o"
