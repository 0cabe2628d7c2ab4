#!/usr/bin/env bash
# configure replaces its own lines, keeps every other byte, and writes both files or neither.
# shellcheck source=tests/e2e/lib/setup.sh
source "$(dirname "$0")/../lib/setup.sh"

export TF_NEED_CUDA=0
echo '# gpucc' >MODULE.bazel
others() { sed '/^# BEGIN gpucc configure/,/^# END gpucc configure/d' "$1"; }

mkdir shared
printf 'build -c opt\r\n# no newline at the end' >shared/bazelrc
ln -s shared/bazelrc .bazelrc
printf '\xef\xbb\xbfjobs = 3\n' >.gpucc.conf
chmod 640 shared/bazelrc
chmod 604 .gpucc.conf
configure --gpucc-cache-size=1G
printf 'test --test_output=all\r\n' >>.bazelrc
echo 'cache-size = 7G' >>.gpucc.conf
configure --gpucc-cache-size=2G 2>err
has err '\.gpucc\.conf:[0-9]+ sets cache-size too, and wins'
cmp <(others .bazelrc) <(printf 'build -c opt\r\n# no newline at the end\r\n\r\ntest --test_output=all\r\n')
cmp <(others .gpucc.conf) <(printf '\xef\xbb\xbfjobs = 3\n\ncache-size = 7G\n')
equal "$(setting cache-size | xargs)" "2G 7G"
equal "$(count .bazelrc 'TF_NEED_CUDA=0')" 1
equal "$(count .bazelrc $'\r$')" "$(wc -l <.bazelrc)"
equal "$(stat -c %a shared/bazelrc .gpucc.conf | xargs)" "640 604"
[[ -L .bazelrc ]]

# The same answers touch nothing.
stamps=$(stat -L -c '%i %y' .bazelrc .gpucc.conf)
configure --gpucc-cache-size=2G 2>err
equal "$(stat -L -c '%i %y' .bazelrc .gpucc.conf)" "$stamps"

# usage: writes_neither REGEX COMMAND...
writes_neither() {
  refuses "$@"
  equal "$(files .)" ".bazelrc MODULE.bazel err k.cu m.cc shared"
  equal "$(files shared)" bazelrc
  cmp shared/bazelrc "$test_dir/expected"
}
rm .gpucc.conf

# The disk has room for the first file only.
seq -f '# %g' 2000 | tee "$test_dir/expected" >.bazelrc
with_little_room() (
  trap '' XFSZ
  ulimit -f 4
  gpucc configure
)
writes_neither 'cannot write .*bazelrc.*too large' with_little_room

# The second file cannot take its place, so the first is put back.
gcc -shared -fPIC -x c - -o "$test_dir/busy.so" <<'END'
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
int rename(const char* from, const char* to) {
  errno = EBUSY;
  return strstr(to, "bazelrc") ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}
END
writes_neither 'cannot write .*bazelrc.*busy' env LD_PRELOAD="$test_dir/busy.so" "$GPUCC" configure
echo 'jobs = 3' >.gpucc.conf
refuses busy env LD_PRELOAD="$test_dir/busy.so" "$GPUCC" configure
equal "$(cat .gpucc.conf)" 'jobs = 3'
rm .gpucc.conf

for text in '# BEGIN gpucc configure\nbuild -c opt\n' 'build\n# END gpucc configure\n'; do
  printf '%b' "$text" | tee "$test_dir/expected" >.bazelrc
  writes_neither '\.bazelrc:[12]: cannot tell which lines' configure
done
printf '\xff\xfeb\0' | tee "$test_dir/expected" >.bazelrc
writes_neither 'not UTF-8' configure
ln -sf gone .bazelrc
writes_neither 'a link to nothing' configure

cd shared
configure 2>err
has err "for Bazel's lines, run 'gpucc configure' in '$test_dir/src'"
