#!/usr/bin/env bash
# Macro and include options reach every pass whole, once and in order, in each of gcc's spellings.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

mkdir one two quote after
echo 'struct Once {};' >forced.h
echo '#define FROM_IMACROS 1' >macros.h
echo '#define WHICH 1' >one/order.h
echo '#define WHICH 2' >two/order.h
touch quote/quoted.h after/late.h
cat >a.cu <<'END'
#include <late.h>
#include <order.h>
#include "quoted.h"
constexpr int list[] = {LIST};
static_assert(sizeof list == 3 * sizeof(int));
static_assert(sizeof TEXT == 6 && TEXT[1] == ' ' && TEXT[3] == ',');
static_assert(SPLIT == 3 && WP == 4 && WP2 == 5 && XP == 6 && AGAIN == 2 && ADD(1, 2) == 3);
static_assert(WHICH == 2 && FROM_IMACROS && __cplusplus == 202002L);
#ifdef GONE
#error -U was lost or moved
#endif
Once once;
END
quietly cu -DLIST=7,8,9 '-DTEXT="a b,c"' -D SPLIT=3 -Wp,-DWP=4,-DWP2=5 -Xpreprocessor -DXP=6 \
  -DAGAIN=1 -UAGAIN -DAGAIN=2 -DGONE -U GONE '-DADD(a,b)=((a)+(b))' -include forced.h \
  -imacros macros.h -I two -Ione -iquote quote -idirafter after -std=c++17 -std=c++20 -c a.cu
