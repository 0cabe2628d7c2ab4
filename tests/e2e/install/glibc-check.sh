#!/usr/bin/env bash
# The check that tools/package runs on each package refuses whatever an old machine would lack.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_installed package-tools
check() { "$dev_dir/package-tools/bin/python" "$repo_dir/packaging/elf_needs.py" package; }

# usage: check_refuses REGEX
check_refuses() {
  exits 1 check 2>err
  has err "$1"
  rm -rf package/*
}

# usage: library FILE OPTION... <SOURCE
library() { gcc -shared -fPIC -w -x c - -x none -Wl,--no-as-needed -o "$@"; }

mkdir package
check_refuses 'there is no program'

old='int f(void) { return getpid(); }'
library package/libold.so <<<"$old"
library package/libuser.so -Lpackage -lold "-Wl,-rpath,\$ORIGIN" <<<"$old"
quietly check
rm package/libold.so
check_refuses 'libuser.so needs libold.so, which is not in the package'

library package/a.so -lstdc++ <<<"$old"
check_refuses 'a.so needs libstdc\+\+\.so\.6'

library package/a.so -Wl,-rpath,/opt/lib <<<"$old"
check_refuses 'a.so looks for libraries in /opt/lib'

library new.so <<<'int f(void) { return gettid(); }'
cp new.so package
check_refuses '^error: new.so needs GLIBC_2.30$'

library package/a.so <<<'asm(".section .rodata; .incbin \"new.so\"; .text");'
check_refuses '^error: the library inside a.so needs GLIBC_2.30$'
