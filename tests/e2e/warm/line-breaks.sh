#!/usr/bin/env bash
# cudafe++ copies a deleted template with the line breaks of its input, line markers among them.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

mkdir system
echo '#define BOTH __attribute__((host)) __attribute__((device))' >system/both.h
printf '#define ONLY_A_MACRO\n' >macro.h
cat >deleted.h <<'END'
#include <both.h>
template <class T>
  BOTH void by_system_macro(T) = delete;
template <class T>

#include "macro.h"
void by_include(T) = delete;
template <class T> requires requires(T t) {
  t.first;
  sizeof(T);
} BOTH void with_braces(T) = delete;
END
cat deleted.h k.cu >a.cu
compile -std=c++20 -isystem system --gpucc-warm=verify
has why 'cudafe\+\+ started .*checked against a cold run'
