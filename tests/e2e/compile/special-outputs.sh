#!/usr/bin/env bash
# Outputs are made as gcc makes them: under the umask, and into devices rather than over them.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

(umask 027 && cu -MD -c k.cu)
equal "$(stat -c %a k.o k.d | xargs)" "640 640"

mkfifo pipe
timeout 120 cat pipe >received &
cu --ptx k.cu -o pipe
wait $!
test -p pipe
has received _Z1kPi

cu --ptx k.cu -o /dev/stdout >redirected
has redirected _Z1kPi

quietly cu -fsyntax-only k.cu
equal "$(files .)" "k.cu k.d k.o m.cc pipe received redirected"
echo 'void f(int* p) { *p = p; }' >bad.cu
exits 1 cu -fsyntax-only bad.cu 2>err
has err 'bad.cu.*error'
