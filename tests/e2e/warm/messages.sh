#!/usr/bin/env bash
# Warnings and errors are those of a cold run, whether they come from the shared headers or from the
# source, and whatever its name.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

echo 'inline void in_header() { int never_used; }' >>common.h

# usage: same_as_cold STATUS FILE OPTION...
same_as_cold() {
  GPUCC_CACHE=0 exits "$1" cu "${@:3}" -c "$2" 2>cold
  exits "$1" cu "${@:3}" -c "$2" 2>warm
  diff cold warm
}
warm_starts() { gpucc cache stats | awk '/^warm starts/ { print $3 }'; }

write_source 1 first.cu
cu -c first.cu 2>/dev/null
write_source 2 second.cu
echo '__global__ void warns() { int also_unused; }' >>second.cu
same_as_cold 0 second.cu
has warm 'common.h.*never_used'
has warm 'second.cu.*also_unused'
equal "$(warm_starts)" 2

write_source 3 third.cu
echo 'int broken() { return undeclared; }' >>third.cu
same_as_cold 1 third.cu --gpucc-jobs=1 # Or whichever front end fails first would speak.
has warm 'detected in the compilation of "third.cu"'
(($(warm_starts) > 2))

# Only gcc has this warning, and with a precompiled header it would word it differently.
sed -i '$d' common.h
echo '#include "excused.h"' >>common.h
cat >excused.h <<'END'
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"
template <class T> bool excused(T a, unsigned b) { return a < b; }
#pragma GCC diagnostic pop
END
for n in 4 5 6; do
  write_source $n
  echo 'bool uses(int a) { return excused(a, 1); }' >>a.cu
  compile -Wall
done
was_warm "host compile"
lacks why warning
echo 'bool less(int a, unsigned b) { return a < b; }' >>a.cu
same_as_cold 0 a.cu -Wall
has warm 'a.cu.*sign-compare'

# A source that asks for its own name gets it.
echo 'inline const char* caller(const char* file = __builtin_FILE()) { return file; }' >>common.h
for name in one two; do
  write_source 7 $name.cu
  echo 'const char* name() { return caller(); }' >>$name.cu
  quietly cu --gpucc-warm=verify -c $name.cu
done
has two.o 'two\.cu'
